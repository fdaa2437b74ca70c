package dev.nline.internal.classes;

import static java.util.Objects.requireNonNull;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * While this is open, the program's code runs only for a check. What this thread prints is dropped,
 * and so is what the threads that it starts print. None of them can end the program.
 */
public final class Unseen implements AutoCloseable {
  private static final InheritableThreadLocal<@Nullable Unseen> CURRENT =
      new InheritableThreadLocal<>();

  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private volatile boolean isOpen = true;
  private volatile boolean isStopped;

  public Unseen() {
    CURRENT.set(this);
    System.setOut(forOtherThreads(out));
    System.setErr(forOtherThreads(err));
  }

  static boolean isCurrentThread() {
    Unseen current = CURRENT.get();
    return current != null && current.isOpen;
  }

  /**
   * Marks the threads of the caller's {@code Unseen}, so that they can see that they should end.
   */
  public static void stopCurrent() {
    requireNonNull(CURRENT.get()).isStopped = true;
  }

  public static boolean isCurrentStopped() {
    Unseen current = CURRENT.get();
    return current != null && current.isStopped;
  }

  @Override
  public void close() {
    isOpen = false;
    CURRENT.remove();
    System.setOut(out);
    System.setErr(err);
  }

  private static PrintStream forOtherThreads(PrintStream real) {
    OutputStream filter =
        new OutputStream() {
          @Override
          public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int start, int length) {
            if (!isCurrentThread()) {
              real.write(bytes, start, length);
            }
          }
        };
    return new PrintStream(filter, true, Charset.defaultCharset());
  }
}
