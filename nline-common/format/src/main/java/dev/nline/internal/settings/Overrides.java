package dev.nline.internal.settings;

/** Tells what a job's own subclass leaves as it is. */
public final class Overrides {
  private Overrides() {}

  /** Says whether a class has this public method from {@code base}. */
  public static boolean isInherited(
      Class<?> type, Class<?> base, String method, Class<?>... parameters) {
    try {
      return type.getMethod(method, parameters).getDeclaringClass() == base;
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }
}
