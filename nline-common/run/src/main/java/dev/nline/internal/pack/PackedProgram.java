package dev.nline.internal.pack;

import dev.nline.internal.compile.SourceProgram;
import dev.nline.internal.files.RunException;
import dev.nline.internal.program.PathOptions;
import dev.nline.internal.program.Program;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.program.UsedClasses;
import dev.nline.internal.task.JobClasses;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;

/** Decides what a program that was compiled from its sources needs in its jar. */
final class PackedProgram {
  /**
   * The libraries that are always there under {@code nline run}, and that some Hadoop since 3.3
   * lacks.
   */
  private static final List<String> NOT_IN_EVERY_HADOOP =
      List.of(
          "org/apache/commons/lang/.*",
          "org/apache/commons/(beanutils|collections)/.*",
          "org/apache/commons/collections4/.*",
          "picocli/.*",
          "org/objectweb/asm/.*",
          "org/tukaani/xz/.*",
          "net/jpountz/.*");

  /**
   * The kit with its libraries. That jar lies beside this command's own, and also holds the
   * command.
   */
  private static final String KIT_JAR = "nline-run-thin.jar";

  private static final String KIT_WITHOUT_COMMANDS =
      "(?!dev/nline/internal/(compile|program|run|pack)/).*";

  private static final Set<String> NAMES_JOB_JAR =
      Set.of(
          "setJarByClass",
          "setJar",
          "mapreduce.job.jar",
          "mapred.jar",
          "org/apache/hadoop/mapred/JobConf");

  private final SourceProgram source;
  private final Contents contents;
  private final Consumer<String> warnings;

  PackedProgram(SourceProgram source, Contents contents, Consumer<String> warnings) {
    this.source = source;
    this.contents = contents;
    this.warnings = warnings;
  }

  /**
   * Returns the main classes that must be named after the jar. There is none if the manifest names
   * it.
   */
  List<String> packFor(int java, File scratch) throws IOException {
    ProgramFiles files = source.files();
    Set<String> words;
    List<String> mains;
    try (Program program = new Program(files, PathOptions.NONE, scratch)) {
      words = UsedClasses.of(files.classes(), Set.of(), program).words();
      mains =
          files.namedMain().isEmpty()
              ? files.classes().stream().filter(program::hasMain).toList()
              : List.of();
      if (mains.isEmpty()) {
        mains = List.of(files.mainClass(null, List.of(), program));
      }
      if (mains.size() == 1 && isLineJob(mains.get(0), program)) {
        contents.setMainClass(mains.get(0));
        mains = List.of();
      }
    }
    boolean usesKit =
        words.stream().map(word -> word.replace('.', '/')).anyMatch(PackedProgram::isClassOfKit);
    if (!usesKit) {
      compileFor(java);
    }
    contents.addFilesUnder(files.classPath().get(0), name -> true);
    List<File> folders = new ArrayList<>(source.resourceFolders());
    source.libraries().stream().filter(File::isDirectory).forEach(folders::add);
    Resources.add(folders, files, words, contents);

    File ownJar = new File(System.getProperty("java.class.path"));
    if (usesKit) {
      contents.addEntries(new File(ownJar.getParentFile(), KIT_JAR), KIT_WITHOUT_COMMANDS);
    }
    for (String library : NOT_IN_EVERY_HADOOP) {
      if (words.stream().anyMatch(Pattern.compile(library).asMatchPredicate())) {
        contents.addEntries(ownJar, library);
      }
    }
    if (!words.contains("dev/nline/cli/LineJob")
        && words.contains("org/apache/hadoop/mapreduce/Job")
        && Collections.disjoint(words, NAMES_JOB_JAR)) {
      warnings.accept(
          "the program never calls job.setJarByClass, so the tasks on a cluster will not find its classes\nAdd that call to its driver, with the driver's own class");
    }
    return mains;
  }

  private void compileFor(int java) throws IOException {
    Optional<String> errors = source.compileFor(java);
    if (errors.isEmpty()) {
      return;
    }
    throw new RunException(
        "the sources do not compile for Java %d\n%s\n%s"
            .formatted(
                java,
                errors.get(),
                JavaVersions.adviceAfter(
                    java, newer -> source.compileFor(newer).isEmpty(), "change those lines")));
  }

  private static boolean isClassOfKit(String name) {
    return name.startsWith("dev/nline/") && ClassLoader.getSystemResource(name + ".class") != null;
  }

  private static boolean isLineJob(String name, ClassLoader loader) {
    return ClassUtils.getAllSuperclasses(JobClasses.uninitialized(name, loader).orElseThrow())
        .stream()
        .anyMatch(above -> above.getName().equals("dev.nline.cli.LineJob"));
  }
}
