package dev.nline.internal.compile;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows the package of each usual class of Hadoop's. Its two APIs have many classes of the same
 * name.
 */
final class HadoopNames {
  private static final Pattern USES_NEW_API =
      Pattern.compile("\\bJob\\.getInstance\\b|\\bnew\\s+Job\\s*\\(");
  private static final Pattern USES_OLD_API =
      Pattern.compile("\\bJobClient\\b|\\bMapReduceBase\\b");

  private static final List<String> SHARED = List.of("io", "fs", "conf");
  private static final List<String> OF_NEW_API =
      List.of(
          "mapreduce",
          "mapreduce.lib.input",
          "mapreduce.lib.output",
          "mapreduce.lib.partition",
          "mapreduce.lib.reduce",
          "mapreduce.lib.chain");
  private static final List<String> OF_OLD_API = List.of("mapred", "mapred.lib");

  /** Most other names in that package are also those of other libraries' classes. */
  private static final Set<String> IN_UTIL = Set.of("Tool", "ToolRunner", "GenericOptionsParser");

  /** Programs mostly mean the classes of Java or of Apache Commons by these. */
  private static final Set<String> AMBIGUOUS =
      Set.of("Closeable", "IOUtils", "Options", "FileUtil");

  private final List<String> packages;

  /** Takes the text of a program, which shows its API. */
  HadoopNames(CharSequence sources) {
    boolean isOld = !USES_NEW_API.matcher(sources).find() && USES_OLD_API.matcher(sources).find();
    packages = Stream.concat(SHARED.stream(), (isOld ? OF_OLD_API : OF_NEW_API).stream()).toList();
  }

  Optional<String> fullNameOf(String name) {
    return (IN_UTIL.contains(name) ? Stream.of("util") : packages.stream())
        .map(steps -> "org.apache.hadoop." + steps + "." + name)
        .filter(
            full ->
                !AMBIGUOUS.contains(name)
                    && ClassLoader.getSystemResource(full.replace('.', '/') + ".class") != null)
        .findFirst();
  }
}
