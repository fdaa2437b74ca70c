package dev.nline.run;

import dev.nline.input.InputFile;
import dev.nline.input.InputListing;
import dev.nline.input.Plan;
import dev.nline.input.Planner;
import dev.nline.input.Scratch;
import dev.nline.input.Storage;
import dev.nline.input.TaskNotes;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/** One run of a job, from listing its input to publishing its result. Closing it cleans up. */
public final class JobRun implements Closeable {
  private final Job job;
  private final Configuration conf;
  private final @Nullable Venue venue;
  private final List<InputFile> inputs;
  private final Cleanup cleanup = new Cleanup();

  /** Lists the inputs. With no venue, the job runs wherever its configuration says. */
  public JobRun(Job job, List<String> inputNames, @Nullable Venue venue) throws IOException {
    this.job = job;
    this.conf = job.getConfiguration();
    this.venue = venue;
    InputListing listing = new InputListing(job);
    for (String name : inputNames) {
      listing.add(name);
    }
    inputs = listing.files();
  }

  /** Returns the files that will be read. */
  public List<InputFile> inputs() {
    return inputs;
  }

  /** Plans the job, and runs nothing. The splits can be read until this run is closed. */
  public Plan preview() throws IOException, InterruptedException {
    Scratch scratch = arrive();
    return new Planner(conf, scratch, Planner.Use.PREVIEW).plan(bringInputs(scratch));
  }

  /** Hears how a run is going. */
  public interface Listener {
    /** The plan is made, and the job is about to start. */
    void planned(Plan plan);

    /** The job has done this much, from 0 to 1. */
    void progressed(double fraction);
  }

  /** Runs the job. With {@code timings}, each map task notes when it ran. */
  public Outcome run(String outputName, boolean overwrite, boolean timings, Listener listener)
      throws IOException, InterruptedException {
    OutputFolder output = new OutputFolder(outputName, overwrite, inputs, conf);
    cleanup.add(output::discardDraft);
    Path draft = output.beginDraft();
    Scratch scratch = arrive();
    Plan plan = new Planner(conf, scratch, Planner.Use.JOB).plan(bringInputs(scratch));
    listener.planned(plan);

    plan.handTo(conf, scratch);
    TaskNotes.request(conf, scratch, timings);
    Path written = venue == null ? draft : scratch.resolve(conf, "output");
    FileOutputFormat.setOutputPath(job, written);
    if (Storage.runsLocally(conf)) {
      LocalTuning.apply(job, plan, scratch);
    }
    execute(listener);

    Outcome outcome = new Outcome(plan, job.getCounters(), output.path(), TaskNotes.timings(conf));
    if (venue != null) {
      FileUtil.copy(
          Storage.of(written, conf), written, Storage.of(draft, conf), draft, false, conf);
    }
    Interruption.check();
    output.publish();
    return outcome;
  }

  @Override
  public void close() throws IOException {
    cleanup.close();
  }

  private void execute(Listener listener) throws IOException, InterruptedException {
    Optional<Throwable> failure =
        Engines.run(
            job,
            fraction -> {
              Interruption.check();
              listener.progressed(fraction);
            });
    if (failure.isPresent()) {
      Optional<String> noted = TaskNotes.firstFailure(conf);
      throw new RunException(noted.orElse(Failures.describe(failure.get())), failure.get());
    }
  }

  /** Opens the venue, if there is one, and names scratch space that the tasks will reach. */
  private Scratch arrive() throws IOException, InterruptedException {
    if (venue != null) {
      venue.open(conf, cleanup);
      Interruption.check();
    }
    Scratch scratch = Scratch.under(scratchParent(), conf);
    cleanup.add(() -> scratch.delete(conf));
    return scratch;
  }

  private Path scratchParent() throws IOException, InterruptedException {
    if (Storage.runsLocally(conf)) {
      String key = "hadoop.tmp.dir";
      return Defaults.isChosen(conf, key)
          ? new Path("file", null, new File(conf.get(key)).getAbsolutePath())
          : Scratch.localTemp();
    }
    Cluster cluster = new Cluster(conf);
    try {
      return cluster.getStagingAreaDir();
    } finally {
      cluster.close();
    }
  }

  /** Copies the inputs to the venue, if there is one. They keep the names that the user knows. */
  private List<InputFile> bringInputs(Scratch scratch) throws IOException {
    if (venue == null) {
      return inputs;
    }
    List<InputFile> copies = new ArrayList<>();
    for (InputFile input : inputs) {
      // HDFS refuses some characters, and only the suffix matters.
      String suffix = input.path().getName().replaceAll("[^\\w.]", "_");
      Path copy = scratch.resolve(conf, "input-" + copies.size() + "/copy-of-" + suffix);
      FileSystem fs = Storage.of(copy, conf);
      try (InputStream in = input.open(conf, 0, input.length());
          OutputStream out = fs.create(copy)) {
        in.transferTo(out);
      }
      input.requireUnchanged(conf);
      copies.add(InputFile.of(input.name(), fs.getFileStatus(copy)));
    }
    return copies;
  }
}
