package dev.nline.internal.pack;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Mends the methods that JvmDowngrader writes for a record. Its {@code toString} also names the
 * outer class, and calls methods for a byte and a short that do not exist. Its {@code equals}
 * compares decimal numbers with {@code ==}.
 */
final class RecordRepairs extends ClassVisitor {

  RecordRepairs(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (!name.matches("jvmdowngrader\\$(equals|toString)\\$\\1")) {
      return next;
    }
    return new MethodVisitor(api, next) {
      @Override
      public void visitLdcInsn(Object value) {
        // A local record's name also starts with a number, as in Outer$1Sale[.
        super.visitLdcInsn(
            value instanceof String text
                ? text.replaceFirst("^[^\\[]*\\$\\d*(?=[^\\[]*\\[)", "")
                : value);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String method, String types, boolean isInterface) {
        super.visitMethodInsn(
            opcode,
            owner,
            method,
            method.equals("append") ? types.replaceFirst("^\\([BS]\\)", "(I)") : types,
            isInterface);
      }

      @Override
      public void visitInsn(int opcode) {
        switch (opcode) {
          case Opcodes.DCMPL, Opcodes.DCMPG ->
              super.visitMethodInsn(
                  Opcodes.INVOKESTATIC, "java/lang/Double", "compare", "(DD)I", false);
          case Opcodes.FCMPL, Opcodes.FCMPG ->
              super.visitMethodInsn(
                  Opcodes.INVOKESTATIC, "java/lang/Float", "compare", "(FF)I", false);
          default -> super.visitInsn(opcode);
        }
      }
    };
  }
}
