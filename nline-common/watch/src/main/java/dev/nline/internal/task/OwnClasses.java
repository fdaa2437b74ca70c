package dev.nline.internal.task;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Tells a program's own classes from those of Java, Hadoop and the kit. */
public final class OwnClasses {
  /**
   * Students copy Hadoop's examples with their package, so that package is the program's own. So is
   * the launcher's warm-up job, which must take the same path as a user's.
   */
  private static final Pattern FRAMEWORK =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|picocli|org\\.junit|org\\.apache\\.(hadoop(?!\\.examples\\.)|commons|maven)"
              + "|dev\\.nline\\.(internal|input|mapred|mapreduce|text|cli(?!\\.ClassArchiveWarmup)|run|testkit))\\..*");

  private OwnClasses() {}

  /**
   * Returns a test for the classes of a program that lies on one class path with its libraries. A
   * class is the program's if it lies in a folder of classes, or in the same jar as {@code main}. A
   * jar that holds the kit holds other libraries too, so there it must also {@linkplain
   * #sharesOwner share an owner} with {@code main}.
   */
  public static Predicate<String> around(Class<?> main) {
    ClassLoader loader = main.getClassLoader();
    String home = placeOf(main.getNestHost().getName(), loader);
    boolean holdsLibraries = home.equals(placeOf(OwnClasses.class.getName(), loader));
    return name -> {
      String place = isOwn(name) ? placeOf(name, loader) : "";
      return place.startsWith("file:")
          || (!place.isEmpty()
              && place.equals(home)
              && (!holdsLibraries || sharesOwner(name, main.getName())));
    };
  }

  /** Says whether a class lies under the first two steps of the main class's package. */
  public static boolean sharesOwner(String className, String mainClass) {
    return (ownerOf(className) + ".").startsWith(ownerOf(mainClass) + ".");
  }

  /** Returns the URL of a class's folder or jar; empty if there is no such class. */
  private static String placeOf(String className, ClassLoader loader) {
    String file = className.replace('.', '/') + ".class";
    return StringUtils.removeEnd(Objects.toString(loader.getResource(file), ""), file);
  }

  /** Returns the first two steps of a class's package, such as {@code com.example}. */
  public static String ownerOf(String className) {
    List<String> steps = List.of(className.split("\\.", -1));
    return String.join(".", steps.subList(0, Math.min(2, steps.size() - 1)));
  }

  /** Takes a class's full name. */
  public static boolean isOwn(String className) {
    return !FRAMEWORK.matcher(className).matches();
  }
}
