package dev.nline.internal.rerun;

import dev.nline.internal.files.RunException;
import dev.nline.internal.shuffle.ShuffleSettings;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.unseen.Leash;
import dev.nline.internal.way.CheckedJob;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Stops an extra run that takes far more time, memory or space than the job's first run did. It may
 * be in an endless loop.
 */
final class Limits implements HadoopClient.Listener, Closeable {
  /**
   * The setting for the time that any extra run may take, on top of a multiple of the first run's.
   */
  static final String SPARE_SECONDS = "nline.check.spare.seconds";

  private static final String NO_MEMORY = "runs out of memory";
  private static final double MOST_OF_HEAP = 0.85;
  private static final long USUAL_SPARE_SECONDS = 30;
  private static final long SPARE_BYTES = 256 << 20;
  private static final int TIMES_THE_FIRST_RUN = 10;
  private static final long LOOK_EVERY_MILLIS = 200;

  /** Both the run's folder and its spill files may have so many bytes. */
  final long mostBytes;

  private final long mostMillis;
  private final File folder;
  private final long startNanos = System.nanoTime();
  private long nextCollectionMillis;
  private long nextLookMillis = LOOK_EVERY_MILLIS;
  private Optional<String> excess = Optional.empty();
  private @Nullable Closeable pull;

  /** Takes the size of the first result, and the folder of the run that is about to start. */
  Limits(CheckedJob job, long resultBytes, File folder) {
    this.folder = folder;
    mostMillis =
        1000 * job.conf().getLong(SPARE_SECONDS, USUAL_SPARE_SECONDS)
            + TIMES_THE_FIRST_RUN * job.record().millis();
    // A spill has a header for each pair, which may be longer than the pair.
    long shuffled =
        job.record().count(TaskCounter.MAP_OUTPUT_BYTES)
            + job.record().count(TaskCounter.MAP_OUTPUT_RECORDS);
    mostBytes = SPARE_BYTES + TIMES_THE_FIRST_RUN * (job.inputBytes() + shuffled + resultBytes);
  }

  /**
   * Returns what the run did too much of, in words that follow "it". Takes its failure, if it has
   * one.
   */
  Optional<String> excess(Optional<String> failure) {
    return excess
        .or(
            () ->
                failure
                    .filter(why -> why.contains(ShuffleSettings.SPILLED_TOO_MUCH))
                    .map(why -> tooMuchSpace()))
        .or(
            () ->
                failure
                    .filter(
                        why ->
                            why.contains(
                                RunException.OUT_OF_MEMORY.lines().findFirst().orElseThrow()
                                    + "\n"))
                    .map(why -> NO_MEMORY));
  }

  @Override
  public boolean shouldAbort() {
    long millis = elapsedMillis();
    if (excess.isEmpty() && isHeapNearlyFull() && millis >= nextCollectionMillis) {
      System.gc(); // much of that may be garbage
      nextCollectionMillis = 2 * elapsedMillis() - millis;
      excess = Optional.of(NO_MEMORY).filter(words -> isHeapNearlyFull());
    }
    if (excess.isEmpty() && millis >= nextLookMillis) {
      nextLookMillis = millis + LOOK_EVERY_MILLIS;
      if (millis > mostMillis) {
        excess = Optional.of("does not end within " + mostMillis / 1000 + " s");
      } else if (sizeOf(folder) > mostBytes) {
        excess = Optional.of(tooMuchSpace());
      }
    }
    return excess.isPresent();
  }

  @Override
  public void progressed(double fraction) {}

  @Override
  public void close() throws IOException {
    if (pull != null) {
      pull.close();
    }
  }

  @Override
  public void killing() {
    if (pull == null) {
      pull = Leash.pull();
    }
  }

  private long elapsedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
  }

  /**
   * A full heap would also hit the program's threads and the kit's, so a run is stopped before
   * that.
   */
  private static boolean isHeapNearlyFull() {
    Runtime jvm = Runtime.getRuntime();
    return jvm.totalMemory() - jvm.freeMemory() > MOST_OF_HEAP * jvm.maxMemory();
  }

  private String tooMuchSpace() {
    return "writes more than " + Printable.size(mostBytes);
  }

  /** Tasks move and delete their files meanwhile, and {@code File} takes those for empty. */
  private static long sizeOf(File file) {
    File[] entries = file.listFiles();
    return entries == null ? file.length() : Stream.of(entries).mapToLong(Limits::sizeOf).sum();
  }
}
