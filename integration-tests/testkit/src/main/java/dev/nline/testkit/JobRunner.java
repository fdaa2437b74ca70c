package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.LineJob;
import dev.nline.internal.check.Inspector;
import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.Login;
import dev.nline.internal.program.Program;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.shuffle.ShuffleSettings;
import dev.nline.internal.submit.HadoopClient;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link JobTest} an input folder to fill, and runs jobs over it.
 *
 * <pre>{@code
 * runner.input("a.txt", "to be", "or not");
 * runner.input("b.txt", "to be");
 * JobResult result = runner.run(new WordCountJob(), "-n", "1");
 * JobResultAssert.assertThat(result).hasRows("be\t2", "not\t1", "or\t1", "to\t2");
 * }</pre>
 */
public final class JobRunner {
  /** Sets up a plain Hadoop job, as its driver would. The paths are set already. */
  @FunctionalInterface
  public interface JobSetup {
    /** Sets the formats, the mapper, the reducer and their types. */
    void define(Job job) throws IOException;
  }

  private final @Nullable MiniCluster cluster;
  private final Map<String, String> settings = new HashMap<>();

  private final Path folder;
  private final Cleanup cleanup = new Cleanup();
  private final KeptLogs logs;
  private Path inputFolder;
  private int runs;

  JobRunner(@Nullable MiniCluster cluster) throws IOException {
    this.cluster = cluster;
    logs = new KeptLogs(cluster);
    if (cluster == null) {
      Login.allowUserWithNoName();
      localFiles().forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
      folder = Storage.local(Scratch.newLocalFolder());

      settings.put("hadoop.tmp.dir", new Path(folder, "tmp").toUri().getPath());
      settings.put(ShuffleSettings.REVERSE_VALUES, "true");
      settings.put(Job.COMPLETION_POLL_INTERVAL_KEY, "10");
      settings.put(Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY, "10");
    } else {
      cleanup.add(cluster.logIn());
      String hdfs = cluster.settingsFor(Object.class).get(FileSystem.FS_DEFAULT_NAME_KEY);
      folder = new Path(hdfs + Storage.uniqueName("/test-"));
    }
    inputFolder = new Path(folder, "in");
    cleanup.add(() -> fileSystem().delete(folder, true));
    fileSystem().mkdirs(inputFolder);
  }

  /** Adds an input file with these lines, each ended by LF. */
  public JobRunner input(String name, String... lines) throws IOException {
    return input(name, asBytes(lines));
  }

  /** Adds an input file with these bytes. */
  public JobRunner input(String name, byte[] content) throws IOException {
    write(Storage.child(inputFolder, name), content);
    return this;
  }

  /**
   * Adds a file of {@code src/test/resources} as input, byte for byte. Takes its path in that
   * folder.
   */
  public JobRunner inputResource(String name) throws IOException {
    return input(FilenameUtils.getName(name), resource(name));
  }

  /** Returns the lines of a file of {@code src/test/resources}, for use as expected rows. */
  public String[] resourceRows(String name) throws IOException {
    return new String(resource(name), UTF_8)
        .replaceFirst("^\ufeff", "")
        .lines()
        .toArray(String[]::new);
  }

  private static byte[] resource(String name) throws IOException {
    return IOUtils.resourceToByteArray(
        name.replaceFirst("^/", ""), Thread.currentThread().getContextClassLoader());
  }

  /** Makes the output of an earlier run the input of the jobs that follow. */
  public JobRunner inputFrom(JobResult earlier) {
    JobResultAssert.assertThat(earlier).succeeded();
    inputFolder = earlier.output();
    return this;
  }

  /** Writes a file that is no input, such as one for {@code -files}, and returns its full path. */
  public Path sideFile(String name, String... lines) throws IOException {
    Path path = Storage.child(new Path(folder, "side"), name);
    write(path, asBytes(lines));
    return path;
  }

  /** Makes a Hadoop setting for the jobs that follow. */
  public JobRunner set(String key, Object value) {
    settings.put(key, value.toString());
    return this;
  }

  /**
   * Checks the jobs that follow, as {@code --check} does: each is run again in the ways that a
   * cluster might. A finding or a warning then fails the test, and so does a job that cannot be
   * checked.
   *
   * <pre>{@code
   * assertThat(runner.check().run(new ParityJob())).hasRows("odd\t4", "even\t2");
   * }</pre>
   *
   * @param allowed the names of the ways and the warnings to leave out, such as {@code "splits"};
   *     also {@code "effects"} or {@code "unchecked"}
   */
  public JobRunner check(String... allowed) {
    Inspector.complaintAbout(List.of(allowed))
        .ifPresent(
            complaint -> {
              throw new IllegalArgumentException(complaint);
            });
    return set(Inspector.CHECK, true).set(Inspector.ALLOW, String.join(",", allowed));
  }

  /** Returns the folder that holds the input files. */
  public Path inputFolder() {
    return inputFolder;
  }

  /** Returns the output folder of the next run. */
  public Path outputFolder() {
    return new Path(folder, "out-" + (runs + 1));
  }

  /**
   * Returns the file system that holds the test's files. Each call gives a new object, which the
   * test may close. The kit closes those that are still open at the end of the test.
   */
  public FileSystem fileSystem() {
    try {
      return cluster == null ? Storage.of(folder, localFiles()) : cluster.fileSystem();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the mini clusters, in a test that runs on them. */
  public Optional<MiniCluster> cluster() {
    return Optional.ofNullable(cluster);
  }

  /** Returns a configuration that sends a job of this class to the test's engine. */
  public Configuration configuration(Class<?> job) throws IOException {
    Configuration conf = new Configuration();
    if (cluster != null) {
      cluster.settingsFor(job).forEach(conf::set);
    }
    settings.forEach(conf::set);
    return conf;
  }

  /** Runs a job of the kit through its real driver, with these options. */
  public JobResult run(LineJob job, String... options) throws IOException {
    String[] args = withFolders(options);
    return start(job.getClass()).drive(job, args);
  }

  /**
   * Runs a {@code Tool}, which must make its jobs from {@code getConf()}. The input and the output
   * folder are added as its last arguments, unless an argument holds {@link #outputFolder}.
   */
  public JobResult run(Tool tool, String... arguments) throws IOException {
    if (tool instanceof LineJob job) {
      return run(job, arguments);
    }
    String[] args = withFolders(arguments);
    return start(tool.getClass()).watch(conf -> ToolRunner.run(conf, tool, args) == 0);
  }

  /** Runs any MapReduce job. */
  public JobResult run(JobSetup setup) throws IOException, InterruptedException {
    Path output = outputFolder();
    return start(setup.getClass())
        .watch(
            conf -> {
              Job job = Job.getInstance(conf);
              FileInputFormat.setInputPaths(job, inputFolder);
              FileOutputFormat.setOutputPath(job, output);
              setup.define(job);
              return HadoopClient.run(job, HadoopClient.Listener.NONE).succeeded();
            });
  }

  /**
   * Runs a driver's {@code main} as it is written, with {@code new Configuration()} and {@code
   * System.exit}. The two folders are added as for a {@code Tool}.
   */
  public JobResult runMain(Class<?> driver, String... arguments) throws IOException {
    List<String> args = List.of(withFolders(arguments));
    File own = Scratch.newLocalFolder();
    cleanup.add(() -> FileUtils.deleteQuietly(own));
    try (Program program = new Program(driver, own)) {
      if (!program.hasMain(driver.getName())) {
        throw new IllegalArgumentException(
            driver.getName() + " has no public static void main(String[] args)");
      }
      return start(driver)
          .watch(conf -> program.run(driver.getName(), Defaults.chosenForThisRun(conf), args) == 0);
    }
  }

  String keepLogs() throws IOException {
    return logs.keep();
  }

  /** Deletes the test's files, and ends its login. */
  void close() throws IOException {
    cleanup.close();
  }

  private TestRun start(Class<?> job) throws IOException {
    Path output = outputFolder();
    runs++;
    return new TestRun(configuration(job), job, output, cluster);
  }

  private String[] withFolders(String... arguments) {
    String output = outputFolder().toString();
    return Stream.of(arguments).anyMatch(argument -> argument.contains(output))
        ? arguments
        : Stream.concat(Stream.of(arguments), Stream.of(inputFolder.toString(), output))
            .toArray(String[]::new);
  }

  private void write(Path path, byte[] content) throws IOException {
    try (FileSystem fs = fileSystem();
        OutputStream out = fs.create(path)) {
      out.write(content);
    }
  }

  private static Configuration localFiles() {
    Configuration conf = new Configuration(false);
    LocalFiles.configure(conf);
    return conf;
  }

  private static byte[] asBytes(String... lines) {
    return Stream.of(lines).map(line -> line + "\n").collect(Collectors.joining()).getBytes(UTF_8);
  }
}
