package dev.nline.internal.unseen;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Takes the calls of loggers out of a class. A log may go to a file of the user's, and an extra run
 * must not write there.
 */
final class SilentLogs extends ClassVisitor {
  private static final Pattern LOGS =
      Pattern.compile(
          "(java/util/logging|org/slf4j|org/apache/(commons/logging|log4j|logging/log4j))/(Log|Logger|Category)\\.(trace|debug|info|warn\\w*|error|fatal|severe|fine\\w*|log)\\(.*\\)V");

  SilentLogs(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String called, String calledType, boolean isInterface) {
        if (!LOGS.matcher(owner + "." + called + calledType).matches()) {
          super.visitMethodInsn(opcode, owner, called, calledType, isInterface);
          return;
        }
        Type[] arguments = Type.getArgumentTypes(calledType);
        for (int i = arguments.length - 1; i >= 0; i--) {
          super.visitInsn(arguments[i].getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        }
        super.visitInsn(Opcodes.POP); // the logger
      }
    };
  }
}
