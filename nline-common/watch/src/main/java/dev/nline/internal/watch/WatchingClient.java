package dev.nline.internal.watch;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.Plan;
import dev.nline.internal.submit.Ending;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.Explanation;
import dev.nline.internal.task.WatchSettings;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.apache.hadoop.mapreduce.split.JobSplit;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a program's {@code Job} and the framework that it has chosen, to watch that job.
 */
final class WatchingClient implements InvocationHandler {
  private static boolean isInstalled;

  private ClientProtocol real;
  private final Configuration conf;
  private final JobWatcher watcher;
  private final SideFileLinks sideFiles = new SideFileLinks();

  /** Null if the job cannot be watched. */
  private @Nullable WatchedJob watched;

  /** From its submission until its end is known, also if it cannot be watched. */
  private @Nullable Job job;

  private @Nullable Configuration definition;
  private String jobId = "";
  private boolean isPlainJob;
  private Submission submission = Submission.NONE;
  private boolean isSettled;

  /** Why the job has no result although it has ended, as when that could not be published. */
  private @Nullable IOException lostResult;

  private WatchingClient(ClientProtocol real, Configuration conf, JobWatcher watcher) {
    this.real = real;
    this.conf = conf;
    this.watcher = watcher;
  }

  /**
   * Wraps each of Hadoop's frameworks. A service file would not do: the first provider that knows a
   * job's framework gets the job, and their order is that of the class path.
   */
  @SuppressWarnings("unchecked") // the field's type
  static synchronized void install() {
    if (isInstalled) {
      return;
    }
    try {
      Iterable<ClientProtocolProvider> own =
          (Iterable<ClientProtocolProvider>)
              FieldUtils.readStaticField(Cluster.class, "frameworkLoader", true);
      Iterable<ClientProtocolProvider> wrapped =
          () ->
              StreamSupport.stream(own.spliterator(), false)
                  .<ClientProtocolProvider>map(Provider::new)
                  .iterator();
      FieldUtils.writeStaticField(Cluster.class, "frameworkLoader", wrapped, true);
      isInstalled = true;
    } catch (IllegalAccessException e) {
      throw new LinkageError("this Hadoop's jobs cannot be watched", e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    String step = method.getName();
    // This is the first thing that a submission asks.
    if (step.equals("getSystemDir") && isTheProgramsOwn(conf) && isInSubmit()) {
      prepare();
    }
    // Hadoop asks this once it has cut the splits, and just before it writes the job's settings.
    if (step.equals("getQueueAdmins") && isTheProgramsOwn(conf)) {
      isPlainJob = true;
      watcher.shield(this::start);
    }
    try {
      if (step.equals("submitJob") && isPlainJob) {
        linkSideFiles();
      }
      Object answer = method.invoke(real, args);
      if (step.equals("submitJob") && isPlainJob) {
        accept((JobID) args[0], (JobStatus) answer);
      } else if (step.equals("getJobStatus")
          && answer instanceof JobStatus status
          && status.isJobComplete()
          && args[0].toString().equals(jobId)) {
        ended(status);
      }
      return answer;
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    } finally {
      if (step.equals("submitJob") && isPlainJob) {
        WatchSettings.uninstall(conf);
        submission.restore(conf);
        if (jobId.isEmpty()) { // it has not started
          sideFiles.close();
        }
      }
    }
  }

  /**
   * The kit's driver watches its jobs itself, and a job that only counts lines is part of planning.
   */
  private static boolean isTheProgramsOwn(Configuration conf) {
    return conf.get(WatchSettings.NOTES_DIR) == null
        && !conf.get(MRJobConfig.MAP_CLASS_ATTR, "").startsWith("dev.nline.internal.");
  }

  private static boolean isInSubmit() {
    return Stream.of(Thread.currentThread().getStackTrace())
        .anyMatch(
            frame ->
                frame.getClassName().equals(Job.class.getName())
                    && frame.getMethodName().equals("submit"));
  }

  private synchronized void prepare() throws IOException {
    definition = new JobConf(conf);
    submission = watcher.steering.submitting(conf);
    // That runner commits a job with the settings that it was made with.
    if (real instanceof LocalJobRunner
        && !Objects.equals(
            conf.get(FileOutputFormat.OUTDIR), definition.get(FileOutputFormat.OUTDIR))) {
      real = new LocalJobRunner(conf);
    }
  }

  private void linkSideFiles() throws IOException {
    try {
      sideFiles.open(conf);
    } catch (IOException e) {
      watcher.steering.refused(e);
      throw e;
    }
  }

  private synchronized void accept(JobID id, JobStatus status)
      throws IOException, InterruptedException {
    jobId = id.toString();
    job = new SubmittedJob(new JobConf(conf), real, id);
    submission.accepted(job);
    watcher.submitted(this, status);
  }

  /** The program hears of the job's end only when its result is in place. */
  private synchronized void ended(JobStatus status) throws IOException, InterruptedException {
    if (Settings.runsLocally(conf)) { // on YARN, the client may have made this answer up
      settle(endOf(status.getState() == JobStatus.State.SUCCEEDED));
    }
    watcher.shield(() -> look(false));
    settle(Submission.End.UNKNOWN);
    if (lostResult != null) {
      // It may go on after a job that has failed, and would then read the earlier result.
      throw new RunException("the job's result was not published");
    }
  }

  private synchronized void start() throws IOException, ClassNotFoundException {
    Path folder = new Path(conf.get(MRJobConfig.MAPREDUCE_JOB_DIR));
    JobID submitted = JobID.forName(folder.getName());
    if (!Settings.runsLocally(conf)) {
      makeAbsolute(MRJobConfig.CACHE_FILES);
      makeAbsolute(MRJobConfig.CACHE_ARCHIVES);
    }
    List<Object> splits = readSplits(folder, submitted);
    Plan plan = Plan.of(splits);
    List<Integer> splitOfTask = plan.numbersOf(splits);
    watcher.steering.planned(conf, splitOfTask);
    conf.set(
        WatchSettings.COUNTED_TASKS,
        IntStream.range(0, splits.size())
            .filter(task -> splitOfTask.get(task) < JobRecord.COUNTED_SPLITS)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(",")));
    Path notes = watcher.newNotesFolder();
    conf.set(WatchSettings.NOTES_DIR, Settings.literal(notes));
    if (Settings.runsLocally(conf) || watcher.reachesCluster) {
      WatchSettings.install(conf, plan);
    }
    // The program may go on to change its own settings.
    JobConf own = new JobConf(conf);
    submission.restore(own);
    watched = new WatchedJob(own, Optional.ofNullable(definition), plan, notes);
    watched.setTasks(splits);
  }

  /**
   * Where paths are local files, the application master would look for a relative one in its own
   * folder.
   */
  private void makeAbsolute(String setting) throws IOException {
    Path here = FileSystem.get(conf).getWorkingDirectory();
    String[] uris = conf.getStrings(setting);
    if (uris != null && Storage.isLocal(here)) {
      URI folder = URI.create(here.toUri().getRawPath() + "/");
      conf.setStrings(
          setting,
          Stream.of(uris)
              .map(uri -> folder.resolve(uri).toString().replace(",", "%2C"))
              .toArray(String[]::new));
    }
  }

  private static Submission.End endOf(boolean succeeded) {
    return succeeded ? Submission.End.SUCCEEDED : Submission.End.FAILED;
  }

  /** Only its first call counts. */
  private void settle(Submission.End end) throws InterruptedException {
    if (!isSettled) {
      isSettled = true;
      watcher.shield(sideFiles::close);
      try {
        submission.ended(end);
      } catch (IOException | RuntimeException e) {
        lostResult = new RunException(Explanation.of(e), e);
      }
    }
  }

  /** Its program has ended. */
  void lookForTheLastTime() throws IOException, InterruptedException {
    look(true);
  }

  private synchronized void look(boolean isLastTime) throws IOException, InterruptedException {
    Job running = job;
    Optional<Ending> ending =
        running == null ? Optional.empty() : HadoopClient.poll(running, HadoopClient.Listener.NONE);
    if (running == null || (ending.isEmpty() && !isLastTime)) {
      return;
    }
    if (ending.isPresent()) {
      settle(endOf(ending.get().succeeded()));
    }
    if (lostResult != null) {
      ending = Optional.of(new Ending(false, String.valueOf(lostResult.getMessage()), null));
    }
    job = null;
    if (watched != null) {
      watched.ended(
          running,
          ending.orElse(new Ending(false, "the program ended before this job did", null)),
          Optional.empty());
    }
  }

  /** Reads the splits as the tasks will, so they are those of any format. */
  private List<Object> readSplits(Path folder, JobID submitted)
      throws IOException, ClassNotFoundException {
    FileSystem fs = folder.getFileSystem(conf);
    SerializationFactory serializations = new SerializationFactory(conf);
    List<Object> splits = new ArrayList<>();
    try (FSDataInputStream in = fs.open(JobSubmissionFiles.getJobSplitFile(folder))) {
      for (JobSplit.TaskSplitMetaInfo task :
          SplitMetaInfoReader.readSplitMetaInfo(submitted, fs, conf, folder)) {
        in.seek(task.getStartOffset());
        Deserializer<?> reader =
            serializations.getDeserializer(conf.getClassByName(Text.readString(in)));
        reader.open(in);
        splits.add(reader.deserialize(null));
      }
    }
    return splits;
  }

  private static final class Provider extends ClientProtocolProvider {
    private final ClientProtocolProvider own;

    Provider(ClientProtocolProvider own) {
      this.own = own;
    }

    @Override
    public @Nullable ClientProtocol create(Configuration conf) throws IOException {
      return watched(own.create(steered(conf)), conf);
    }

    @Override
    public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf)
        throws IOException {
      return watched(own.create(address, steered(conf)), conf);
    }

    @Override
    public void close(ClientProtocol client) throws IOException {
      boolean isWatched =
          Proxy.isProxyClass(client.getClass())
              && Proxy.getInvocationHandler(client) instanceof WatchingClient;
      own.close(isWatched ? ((WatchingClient) Proxy.getInvocationHandler(client)).real : client);
    }

    private static Configuration steered(Configuration conf) {
      JobWatcher.of(conf)
          .filter(watcher -> isTheProgramsOwn(conf))
          .ifPresent(
              watcher -> {
                watcher.steering.connecting(conf);
                watcher.shortenPolls(conf);
              });
      return conf;
    }

    private static @Nullable ClientProtocol watched(
        @Nullable ClientProtocol real, Configuration conf) {
      JobWatcher watcher = JobWatcher.of(conf).orElse(null);
      return (real == null || watcher == null)
          ? real
          : (ClientProtocol)
              Proxy.newProxyInstance(
                  ClientProtocol.class.getClassLoader(),
                  new Class<?>[] {ClientProtocol.class},
                  new WatchingClient(real, conf, watcher));
    }
  }
}
