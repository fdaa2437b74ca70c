package dev.nline.internal.classes;

import java.util.concurrent.Semaphore;

/**
 * Stands in for {@code System.exit}. A program that runs inside the kit, as under {@code nline
 * run}, must not end the JVM: the kit has yet to see its status, and to clean up.
 */
public final class Exits {
  /** The class loader of such a program. */
  public interface Host {
    void end(int status);
  }

  private Exits() {}

  /** Ends the calling program or, if that has no {@link Host}, the JVM. It never returns. */
  public static void exit(int status) {
    if (Unseen.isCurrentThread()) {
      throw new IllegalStateException("System.exit(" + status + ") was called");
    }
    Class<?> caller =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    ClassLoader loader =
        caller.getClassLoader() instanceof Host
            ? caller.getClassLoader()
            : Thread.currentThread().getContextClassLoader();
    if (loader instanceof Host host) {
      host.end(status);
      new Semaphore(0).acquireUninterruptibly();
    }
    System.exit(status);
  }
}
