package dev.nline.internal.task;

import java.util.regex.Pattern;

/** Tells a program's own classes from those of Java, Hadoop and the kit. */
public final class OwnClasses {
  /** Students copy Hadoop's examples with their package, so that package is the program's own. */
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|picocli|org\\.junit|org\\.apache\\.(hadoop(?!\\.examples\\.)|commons|maven)"
              + "|dev\\.nline\\.(internal|input|mapred|mapreduce|text|cli|run|testkit))\\..*");

  private OwnClasses() {}

  /** Takes a class's full name. */
  public static boolean isOwn(String className) {
    return !FRAMEWORK.matcher(className).matches();
  }
}
