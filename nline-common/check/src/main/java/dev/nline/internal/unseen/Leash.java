package dev.nline.internal.unseen;

import dev.nline.internal.classes.Unseen;
import java.io.Closeable;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Lets the kit stop an endless loop in an extra run. Java cannot end a thread that does not answer
 * to an interrupt. So the copies of the program's classes call {@link #check} whenever they jump
 * back, and at the start of each lambda, which a stream may call in a loop.
 */
public final class Leash extends ClassVisitor {
  /** While this is 0, as it nearly always is, a check costs next to nothing. */
  private static final AtomicInteger PULLS = new AtomicInteger();

  public Leash(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  /**
   * Until the result is closed, the loops of the threads that belong to the caller's {@link Unseen}
   * throw an error.
   */
  public static Closeable pull() {
    Unseen.stopCurrent();
    PULLS.incrementAndGet();
    return PULLS::decrementAndGet;
  }

  public static void check() {
    if (PULLS.get() > 0 && Unseen.isCurrentStopped()) {
      throw new InternalError("the extra run has been stopped");
    }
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
      private final Set<Label> passed = new HashSet<>();

      @Override
      public void visitCode() {
        super.visitCode();
        if (name.startsWith("lambda$")) {
          addCheck();
        }
      }

      private void addCheck() {
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC, Type.getInternalName(Leash.class), "check", "()V", false);
      }

      @Override
      public void visitLabel(Label label) {
        passed.add(label);
        super.visitLabel(label);
      }

      @Override
      public void visitJumpInsn(int opcode, Label target) {
        if (passed.contains(target)) {
          addCheck();
        }
        super.visitJumpInsn(opcode, target);
      }
    };
  }
}
