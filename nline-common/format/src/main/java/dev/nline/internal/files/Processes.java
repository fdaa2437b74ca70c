package dev.nline.internal.files;

/** Tells which runs on this machine are still at work. */
public final class Processes {
  private Processes() {}

  public static long ownId() {
    return ProcessHandle.current().pid();
  }

  public static boolean mayBeAlive(long id) {
    return ProcessHandle.of(id).isPresent();
  }
}
