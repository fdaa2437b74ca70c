package dev.nline.internal.pack;

import dev.nline.internal.command.CommandFrame;
import dev.nline.internal.command.Console;
import dev.nline.internal.compile.Maven;
import dev.nline.internal.compile.ShellWords;
import dev.nline.internal.compile.SourceOptions;
import dev.nline.internal.compile.SourceProgram;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code nline jar}: makes the jar that {@code hadoop jar} takes on a real cluster. */
@Command(
    name = "nline jar",
    description = "Makes a jar for a cluster with Hadoop 3.3 or later.",
    sortOptions = false)
public final class JarCommand {
  /** If PROGRAM is a job, the launcher gives its thin jar or its folder in this property. */
  private static final String JOB = "nline.job";

  private static final int SHOWN_FILES = 20;

  @Option(names = "--java", paramLabel = "8|11|17", description = "The cluster's Java. Default: 8.")
  private int java = 8;

  @Mixin private final SourceOptions sources = new SourceOptions();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "A .java file, a folder of sources, a job's name, or a project's folder.")
  private String program = "";

  @Parameters(index = "1", paramLabel = "FILE.jar", description = "The jar to write.")
  private String jarName = "";

  private final Console console = Console.ofSystem();

  private JarCommand() {}

  public static void main(String[] args) {
    JarCommand command = new JarCommand();
    new CommandFrame(command, command.console).runAndExit(args, command::run);
  }

  private int run(Cleanup cleanup) throws IOException, InterruptedException {
    if (!JavaVersions.OFFERED.contains(java)) {
      throw new WrongUsageException("--java must be 8, 11 or 17");
    }
    JarTarget target = new JarTarget(jarName);
    File scratch = Scratch.newLocalFolder();
    cleanup.add(() -> FileUtils.deleteQuietly(scratch));
    Maven maven = new Maven(scratch, console::inform);
    List<File> libraries = sources.fetchLibraries(maven);
    Contents contents = new Contents(new File(scratch, "contents"));

    // 1. Collect the classes, the resources and the libraries.
    File job = new File(System.getProperty(JOB, ""));
    List<String> classesToName = List.of();
    if (job.isFile()) {
      contents.addBuiltJob(job);
      target.requireNoneOf(
          List.of(job, new File(job.getPath().replaceFirst("\\.jar$", "-standalone.jar"))));
    } else {
      SourceProgram compiled =
          compile(job.getPath().isEmpty() ? new File(program) : job, libraries, maven, scratch);
      classesToName = new PackedProgram(compiled, contents, this::warn).packFor(java, scratch);
      libraries = compiled.libraries();
    }
    target.requireNoneOf(libraries);
    for (File library : libraries) {
      contents.addLibrary(library, java);
    }

    // 2. Make the kit's classes, and those that use them, fit that Java.
    if (contents.holdsKit()) {
      new Lowering(contents, java, maven, scratch).run();
    }
    contents.requireNoClassNewerThan(java);

    target.write(contents);
    if (!contents.usersFiles.isEmpty()) {
      int more = contents.usersFiles.size() - SHOWN_FILES;
      console.inform(
          "beside its classes, the jar holds "
              + Printable.escape(
                  contents.usersFiles.stream().limit(SHOWN_FILES).collect(Collectors.joining(", ")))
              + (more > 0 ? ", and " + Printable.count(more, "more file") : ""));
    }
    String start = "hadoop jar " + ShellWords.quote(jarName);
    console.inform(
        "wrote %s for Java %d. Run it with this line, and add the program's arguments:"
            .formatted(Printable.escape(jarName), java));
    console.print(
        classesToName.isEmpty()
            ? start + "\n"
            : classesToName.stream()
                .map(name -> start + " " + ShellWords.quote(name) + "\n")
                .collect(Collectors.joining()));
    return 0;
  }

  private SourceProgram compile(File named, List<File> libraries, Maven maven, File scratch)
      throws IOException, InterruptedException {
    if (!named.exists()) {
      throw RunException.about(program, "no such file, folder or job");
    }
    if (named.isFile() && !program.endsWith(".java")) {
      throw RunException.about(program, "is no .java file and no folder of sources");
    }
    return SourceProgram.compile(
        named,
        Files.createDirectory(scratch.toPath().resolve("classes")).toFile(),
        new SourceProgram.Options(sources.encoding, libraries, List.of(), maven, true, this::warn));
  }

  private void warn(String warning) {
    console.complain("nline jar: warning", warning);
  }
}
