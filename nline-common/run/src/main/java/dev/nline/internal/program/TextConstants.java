package dev.nline.internal.program;

import static java.util.Objects.requireNonNullElse;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Shows each text constant of a class to a function, and puts in what that returns. */
final class TextConstants extends ClassVisitor {
  /** In the recipe of a sum of texts, these mark the places of its other parts. */
  private static final Pattern PIECE_OF_RECIPE = Pattern.compile("[^\u0001\u0002]+");

  private final Function<ProgramText, String> change;
  private String sourceFile = "";

  TextConstants(@Nullable ClassVisitor next, Function<ProgramText, String> change) {
    super(Opcodes.ASM9, next);
    this.change = change;
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String superName,
      String @Nullable [] interfaces) {
    sourceFile = name.replaceFirst(".*/", "") + ".class";
    super.visit(version, access, name, signature, superName, interfaces);
  }

  @Override
  public void visitSource(@Nullable String source, @Nullable String debug) {
    sourceFile = requireNonNullElse(source, sourceFile);
    super.visitSource(source, debug);
  }

  @Override
  public FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    return super.visitField(
        access,
        name,
        descriptor,
        signature,
        value instanceof String text
            ? change.apply(new ProgramText(text, sourceFile, 0, false))
            : value);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new Code(super.visitMethod(access, name, descriptor, signature, exceptions));
  }

  private final class Code extends MethodVisitor {
    private int line;

    /** In a sum of texts, this is true from one part's {@code append} until the next call. */
    private boolean followsAppend;

    Code(@Nullable MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitLineNumber(int line, Label start) {
      this.line = line;
      super.visitLineNumber(line, start);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      followsAppend = owner.equals("java/lang/StringBuilder") && name.equals("append");
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
    }

    @Override
    public void visitLdcInsn(Object value) {
      super.visitLdcInsn(value instanceof String text ? changed(text, followsAppend) : value);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      Object[] changed = arguments.clone();
      if (bootstrap.getName().equals("makeConcatWithConstants")) {
        changed[0] =
            PIECE_OF_RECIPE
                .matcher((String) arguments[0])
                .replaceAll(
                    piece -> Matcher.quoteReplacement(changed(piece.group(), piece.start() > 0)));
      }
      super.visitInvokeDynamicInsn(name, descriptor, bootstrap, changed);
    }

    private String changed(String text, boolean followsOtherText) {
      return change.apply(new ProgramText(text, sourceFile, line, followsOtherText));
    }
  }
}
