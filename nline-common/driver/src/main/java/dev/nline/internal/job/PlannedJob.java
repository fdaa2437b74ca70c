package dev.nline.internal.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nline.input.InputSettings;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.InputListing;
import dev.nline.internal.files.PlanningScope;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.WatchSettings;
import dev.nline.internal.watch.JobFiles;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.StringUtils;
import org.jspecify.annotations.Nullable;

/** A job that the driver plans before it submits it, and whose inputs have the user's own names. */
public final class PlannedJob extends Job {
  private final Map<Path, String> typedNames = new LinkedHashMap<>();
  private List<InputSplit> splits = List.of();
  private @Nullable List<InputSplit> handedOver;
  private Set<String> usersSettings = Set.of();

  @SuppressWarnings("deprecation") // the factory methods make no subclass
  public PlannedJob(Configuration conf) throws IOException {
    super(new JobConf(conf));
  }

  /** Takes the names of the settings that the user made, as opposed to the job. */
  public void setUsersSettings(Set<String> names) {
    usersSettings = names;
  }

  /** Returns a setting of the user's that only the kit's format would follow, if there is one. */
  private Optional<String> settingAboutLines() {
    boolean readsText =
        TextInputFormat.class.getName().equals(conf.get(MRJobConfig.INPUT_FORMAT_CLASS_ATTR));
    return Settings.ABOUT_LINES.stream()
        .filter(usersSettings::contains)
        .filter(key -> !(readsText && key.equals(InputSettings.DELIMITER)))
        .findFirst();
  }

  /** Sets the input paths, each with its name. */
  public void setInputs(List<Map.Entry<String, Path>> inputs) {
    inputs.forEach(input -> typedNames.putIfAbsent(input.getValue(), input.getKey()));
    conf.set(
        FileInputFormat.INPUT_DIR,
        inputs.stream()
            .map(input -> StringUtils.escapeString(Settings.literal(input.getValue())))
            .collect(Collectors.joining(",")));
  }

  @Override
  public Class<? extends InputFormat<?, ?>> getInputFormatClass() throws ClassNotFoundException {
    return handedOver == null ? super.getInputFormatClass() : HandOver.class;
  }

  /** Lists the files of all its inputs, but for streams, which may not have been saved yet. */
  public List<InputFile> listFiles() throws IOException {
    Map<Path, String> streams = streams();
    return list(
        JobFiles.inputPaths(conf).stream().filter(path -> !streams.containsKey(path)).toList());
  }

  List<InputFile> listPlainInputs() throws IOException {
    return list(List.of(FileInputFormat.getInputPaths(this)));
  }

  private List<InputFile> list(List<Path> paths) throws IOException {
    InputListing listing = new InputListing(this);
    try (Closeable unused = useTypedNames()) {
      for (Path path : paths) {
        listing.add(PlanningScope.nameOf(path, conf), path);
      }
    }
    return listing.files();
  }

  /**
   * Until the result is closed, splits that this thread plans name their files as the user has
   * typed them.
   */
  public Closeable useTypedNames() {
    return new PlanningScope(typedNames, null).enter();
  }

  /** Returns the names of the streams among its inputs, by the files that they are saved as. */
  Map<Path, String> streams() {
    Map<Path, String> streams = new LinkedHashMap<>(typedNames);
    streams.values().removeIf(name -> !InputCopies.isStream(name));
    return streams;
  }

  /** Makes the paths of {@link MultipleInputs} mean the same under another default file system. */
  public void qualifyTaggedInputs() throws IOException {
    for (String setting : List.of(MultipleInputs.DIR_FORMATS, MultipleInputs.DIR_MAPPERS)) {
      List<String> entries = new ArrayList<>();
      for (String entry : requireNonNullElse(conf.getStrings(setting), new String[0])) {
        Path path = new Path(entry.substring(0, entry.indexOf(';')));
        entries.add(
            path.getFileSystem(conf).makeQualified(path) + entry.substring(entry.indexOf(';')));
      }
      if (!entries.isEmpty()) {
        conf.set(setting, String.join(",", entries));
      }
    }
  }

  /** Asks the job's own input format for its splits. */
  Plan plan(Scratch scratch) throws IOException, InterruptedException {
    conf.unset(InputSettings.SCRATCH_DIR); // the driver's scratch space lies there already
    try (Closeable unused = new PlanningScope(typedNames, scratch.root()).enter()) {
      splits = ReflectionUtils.newInstance(super.getInputFormatClass(), conf).getSplits(this);
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
    Plan plan =
        splits.isEmpty()
            ? Plan.ofEmpty(list(JobFiles.inputPaths(conf)), Settings.linesPerSplit(conf))
            : Plan.of(splits);
    Optional<String> ignored = settingAboutLines();
    if (!plan.others().isEmpty() && ignored.isPresent()) {
      throw new WrongUsageException(
          ignored.get() + " needs ExactNLineInputFormat, and this job has another input format");
    }
    if (plan.autoReason() != null) { // a job's own code may ask Hadoop for N
      conf.setLong(
          InputSettings.LINES_PER_SPLIT, Math.min(plan.linesPerSplit(), Integer.MAX_VALUE));
    }
    return plan;
  }

  /**
   * Makes Hadoop submit the planned splits, and not plan again. Tasks still read with the job's
   * format. Returns the splits in the order of their tasks.
   *
   * @param finished the numbers of the splits that an earlier run has done
   */
  public List<InputSplit> handOver(Set<Integer> finished) throws IOException, InterruptedException {
    // Hadoop gives task 0 the longest split. With equal lengths, a task's number is its split's.
    handedOver = new ArrayList<>(splits);

    handedOver.sort(
        Comparator.comparingInt(
            split ->
                PlannedSplit.within(split).map(PlannedSplit::index).orElse(Integer.MAX_VALUE)));
    // A finished split stays in as a task that does nothing, or the tasks after it would get the
    // ids of an earlier run's. But a command does not see its task's id.
    List<InputSplit> tasks = handedOver;
    Predicate<InputSplit> isFinished =
        split ->
            PlannedSplit.within(split).filter(ours -> finished.contains(ours.index())).isPresent();
    while (!tasks.isEmpty() && isFinished.test(tasks.get(tasks.size() - 1))) {
      tasks.remove(tasks.size() - 1);
    }
    if (JobClasses.runsCommand(conf)) {
      tasks.removeIf(isFinished);
    }
    long longest = 0;
    for (InputSplit split : splits) {
      longest = Math.max(longest, split.getLength());
    }
    for (InputSplit split : splits) {
      PlannedSplit ours = PlannedSplit.within(split).orElse(null);
      if (ours != null) {
        ours.submitAs(longest);
      }
    }
    WatchSettings.packDelimiter(conf);
    // The splits carry their paths, and job.xml cannot hold most control characters.
    if (conf.get(FileInputFormat.INPUT_DIR, "")
        .chars()
        .anyMatch(c -> c < ' ' && c != '\n' && c != '\t')) {
      conf.unset(FileInputFormat.INPUT_DIR);
    }
    IdentityHashMap<InputSplit, Long> lengths = new IdentityHashMap<>();
    for (InputSplit split : tasks) {
      lengths.put(split, split.getLength());
    }
    tasks.sort(Comparator.comparing(lengths::get, Comparator.reverseOrder())); // as Hadoop will
    return tasks;
  }

  private static final class HandOver extends InputFormat<Object, Object> {
    @Override
    public List<InputSplit> getSplits(JobContext job) {
      return requireNonNull(((PlannedJob) job).handedOver);
    }

    @Override
    public RecordReader<Object, Object> createRecordReader(
        InputSplit split, TaskAttemptContext task) {
      throw new UnsupportedOperationException();
    }
  }

  /** Opening a cluster may have logged in anew. */
  void actAsCurrentUser() throws IOException {
    ugi = UserGroupInformation.getCurrentUser();
  }
}
