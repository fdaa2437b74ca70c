package dev.nline.internal.classes;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the calls of {@code System.exit} in a class go to {@link Exits}. */
final class ExitCalls extends ClassVisitor {

  ExitCalls(ClassVisitor next) {
    super(Opcodes.ASM9, next);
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
