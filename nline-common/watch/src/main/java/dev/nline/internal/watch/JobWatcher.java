package dev.nline.internal.watch;

import dev.nline.internal.files.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;

/**
 * Collects the records of all jobs that have its {@link #settings}, whatever code submits them: a
 * plain {@code main}, a {@code Tool}, a test, or the kit's own driver.
 */
public final class JobWatcher implements Closeable {
  private static final String ID = "nline.notes.watcher";
  private static final int POLL_MILLIS = 20;
  private static final Map<String, JobWatcher> OPEN = new ConcurrentHashMap<>();

  /** Hears of each job at once, before its program goes on. */
  public interface Listener {
    Listener NONE = (job, index) -> {};

    default void submitted(JobStatus status) {}

    void ended(JobRecord job, int index) throws IOException;
  }

  private final String id = Storage.uniqueName("");
  private final Path folder;
  private final Listener listener;
  private final List<JobRecord> records = new ArrayList<>();
  private final List<WatchingClient> clients = new CopyOnWriteArrayList<>();

  /** Whether tasks on a cluster have the kit's classes, and can write to the folder. */
  final boolean reachesCluster;

  /** Takes a folder for the tasks' notes. */
  public JobWatcher(Path folder, boolean reachesCluster, Listener listener) {
    this.folder = folder;
    this.reachesCluster = reachesCluster;
    this.listener = listener;
    WatchingClient.install();
    OPEN.put(id, this);
  }

  static Optional<JobWatcher> of(Configuration conf) {
    return Optional.ofNullable(OPEN.get(conf.get(ID, "")));
  }

  /** Hadoop's client would look for a job's end only every one or five seconds. */
  public Map<String, String> settings() {
    return Map.of(
        ID,
        id,
        Job.COMPLETION_POLL_INTERVAL_KEY,
        "" + POLL_MILLIS,
        Job.PROGRESS_MONITOR_POLL_INTERVAL_KEY,
        "" + POLL_MILLIS);
  }

  /**
   * Returns the jobs in the order in which they ended. One that is still running counts as failed.
   */
  public List<JobRecord> finish() throws IOException, InterruptedException {
    for (WatchingClient client : clients) {
      client.recordEnd(true);
    }
    synchronized (this) {
      return List.copyOf(records);
    }
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }

  Path newNotesFolder() {
    return new Path(folder, Storage.uniqueName("notes-"));
  }

  void submitted(WatchingClient client, JobStatus status) {
    clients.add(client);
    listener.submitted(status);
  }

  synchronized void add(JobRecord job) throws IOException {
    records.add(job);
    listener.ended(job, records.size() - 1);
  }
}
