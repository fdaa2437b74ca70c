package dev.nline.internal.unseen;

import dev.nline.internal.classes.FreshClasses;
import dev.nline.internal.classes.ReloadableClasses;
import java.util.function.Predicate;

/** Makes the copies of a program's classes that a trial or an extra run works on. */
public final class CheckCopies {
  private CheckCopies() {}

  /** Takes the loader of the running program, and a test for the names of its own classes. */
  public static ReloadableClasses of(ClassLoader live, Predicate<String> isOwn) {
    return FreshClasses.of(live, isOwn).changedBy(next -> new SilentLogs(new Leash(next)));
  }
}
