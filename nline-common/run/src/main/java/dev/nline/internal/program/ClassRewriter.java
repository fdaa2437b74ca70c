package dev.nline.internal.program;

import dev.nline.internal.job.Exits;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Changes a class of a program as it is loaded, so that its calls of {@code System.exit} go to
 * {@link Exits}.
 */
final class ClassRewriter extends ClassVisitor {
  private static final int VERSION_AT = 6;

  private ClassRewriter(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static byte[] rewrite(String name, byte[] classFile) {
    try {
      // ASM refuses a Java that is newer than itself. That is for the JVM to judge, so ASM does not
      // see the version.
      ByteBuffer original = ByteBuffer.wrap(classFile.clone());
      short version = original.getShort(VERSION_AT);
      original.putShort(VERSION_AT, (short) Math.min(version, Opcodes.V17));
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(original.array()).accept(new ClassRewriter(writer), 0);
      return ByteBuffer.wrap(writer.toByteArray()).putShort(VERSION_AT, version).array();
    } catch (RuntimeException e) {
      throw new ClassFormatError(name + " is damaged: " + e);
    }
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

  private static String ownerOf(String owner, String method) {
    return owner.equals("java/lang/System") && method.equals("exit")
        ? Type.getInternalName(Exits.class)
        : owner;
  }

  private static final class Code extends MethodVisitor {
    Code(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      super.visitMethodInsn(opcode, ownerOf(owner, name), name, descriptor, isInterface);
    }

    /** A method reference, as in {@code System::exit}, is an argument of this instruction. */
    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      super.visitInvokeDynamicInsn(
          name, descriptor, bootstrap, Stream.of(arguments).map(Code::rewritten).toArray());
    }

    private static Object rewritten(Object constant) {
      return constant instanceof Handle call
          ? new Handle(
              call.getTag(),
              ownerOf(call.getOwner(), call.getName()),
              call.getName(),
              call.getDesc(),
              call.isInterface())
          : constant;
    }
  }
}
