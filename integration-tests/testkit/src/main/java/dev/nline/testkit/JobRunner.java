package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.Console;
import dev.nline.cli.Driver;
import dev.nline.cli.LineJob;
import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.Scratch;
import dev.nline.input.Storage;
import dev.nline.run.Engines;
import dev.nline.run.LocalFiles;
import dev.nline.run.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** Gives a {@link JobTest} an input folder to fill, and runs jobs over it. */
public final class JobRunner {
  /** Sets up a plain Hadoop job, as its driver would. The paths are set already. */
  @FunctionalInterface
  public interface JobSetup {
    /** Sets the formats, the mapper, the reducer and their types. */
    void define(Job job) throws IOException;
  }

  private static final File KEPT_LOGS = new File("target", "container-logs").getAbsoluteFile();

  private final @Nullable MiniCluster cluster;
  private final Map<String, String> settings = new HashMap<>();
  private final FileSystem fs;
  private final Path folder;
  private int runs;

  JobRunner(@Nullable MiniCluster cluster) throws IOException {
    this.cluster = cluster;
    if (cluster == null) {
      Configuration conf = new Configuration();
      LocalFiles.install(conf);
      folder = new Path(Files.createTempDirectory("nline-test-").toUri());
      fs = Storage.of(folder, conf);
      settings.put("hadoop.tmp.dir", new Path(folder, "tmp").toUri().getPath());
      settings.put("mapreduce.jobtracker.staging.root.dir", new Path(folder, "staging").toString());
    } else {
      fs = cluster.dfs().getFileSystem();
      folder = fs.makeQualified(new Path(Scratch.uniqueName("/test-")));
    }
    fs.mkdirs(inputFolder());
  }

  /** Adds an input file with these lines, each ended by LF. */
  public JobRunner input(String name, String... lines) throws IOException {
    String text = Stream.of(lines).map(line -> line + "\n").collect(Collectors.joining());
    return input(name, text.getBytes(UTF_8));
  }

  /** Adds an input file with these bytes. */
  public JobRunner input(String name, byte[] content) throws IOException {
    try (OutputStream out = fs.create(Storage.child(inputFolder(), name))) {
      out.write(content);
    }
    return this;
  }

  /** Makes a Hadoop setting for the jobs that follow. */
  public JobRunner set(String key, Object value) {
    settings.put(key, value.toString());
    return this;
  }

  /** Returns the folder that holds the input files. */
  public Path inputFolder() {
    return new Path(folder, "in");
  }

  /** Returns the file system that holds the test's files. */
  public FileSystem fileSystem() {
    return fs;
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
    Run run = new Run();
    Configuration conf = configuration(job.getClass());
    RecordingInputFormat.install(conf, ExactNLineInputFormat.class, run.received);
    List<String> args = new ArrayList<>(List.of(options));
    args.add(inputFolder().toString());
    args.add(run.output.toString());
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    Driver driver = new Driver(job, new Console(writer, writer, false), null);
    boolean succeeded = driver.run(conf, args.toArray(String[]::new)) == 0;
    return run.result(
        succeeded,
        messages.toString(),
        driver.outcome().map(Outcome::counters).orElseGet(Counters::new));
  }

  /** Runs any MapReduce job. */
  public JobResult run(JobSetup setup) throws IOException, InterruptedException {
    Run run = new Run();
    Job job = Job.getInstance(configuration(setup.getClass()));
    FileInputFormat.setInputPaths(job, inputFolder());
    FileOutputFormat.setOutputPath(job, run.output);
    setup.define(job);
    Configuration conf = job.getConfiguration();
    Class<?> format = conf.getClass(MRJobConfig.INPUT_FORMAT_CLASS_ATTR, TextInputFormat.class);
    RecordingInputFormat.install(conf, format, run.received);
    Optional<Throwable> failure = Engines.run(job, progress -> {});
    return failure.isEmpty()
        ? run.result(true, "", job.getCounters())
        : run.result(false, ExceptionUtils.getStackTrace(failure.get()), new Counters());
  }

  void deleteFiles() throws IOException {
    fs.delete(folder, true);
  }

  /** The files of one job. */
  private final class Run {
    private final Path output = new Path(folder, "out-" + ++runs);
    private final Path received = output.suffix("-received");
    private final Set<File> earlierLogs = cluster == null ? Set.of() : cluster.logFolders();

    JobResult result(boolean succeeded, String messages, Counters counters) throws IOException {
      SortedMap<String, String> files = new TreeMap<>();
      if (fs.exists(output)) {
        read(output, "", files);
      }
      return new JobResult(
          succeeded,
          succeeded ? messages : messages + keepLogs(),
          RecordingInputFormat.received(fs, received),
          files,
          counters);
    }

    private void read(Path from, String prefix, Map<String, String> files) throws IOException {
      for (FileStatus entry : fs.listStatus(from)) {
        String name = prefix + entry.getPath().getName();
        if (entry.isDirectory()) {
          read(entry.getPath(), name + "/", files);
        } else if (!name.endsWith(".crc")) {
          try (InputStream in = fs.open(entry.getPath())) {
            files.put(name, new String(in.readAllBytes(), UTF_8));
          }
        }
      }
    }

    private String keepLogs() throws IOException {
      Set<String> kept = new TreeSet<>();
      for (File logs : cluster == null ? Set.<File>of() : cluster.logFolders()) {
        if (!earlierLogs.contains(logs)) {
          File copy = new File(KEPT_LOGS, logs.getName());
          FileUtils.copyDirectory(logs, copy);
          kept.add(copy.getPath());
        }
      }
      return kept.isEmpty()
          ? ""
          : "Container logs were kept in " + String.join(" and ", kept) + "\n";
    }
  }
}
