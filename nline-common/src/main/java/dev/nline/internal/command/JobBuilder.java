package dev.nline.internal.command;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.internal.files.LocalFiles;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.Draft;
import dev.nline.internal.run.Cleanup;
import dev.nline.internal.run.InputCopies;
import dev.nline.internal.run.PlannedJob;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.task.ClassCheck;
import dev.nline.internal.task.JobClasses;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * The first step of a run: makes a Hadoop job of the user's options and the job's {@code define}.
 */
final class JobBuilder {
  private JobBuilder() {}

  static PlannedJob define(
      JobDefinition definition,
      Options options,
      Configuration given,
      InputStream in,
      Cleanup cleanup)
      throws IOException {
    PlannedJob job = new PlannedJob(given);
    Configuration conf = job.getConfiguration();
    options.applyTo(conf);
    Map<String, String> chosen = Defaults.chosenForThisRun(conf);
    chosen.remove(FileInputFormat.INPUT_DIR);
    Scratch streams = Scratch.under(Scratch.localTemp(), new Configuration(false));
    List<Map.Entry<String, Path>> inputs = new ArrayList<>();
    for (String typed : options.inputs()) {
      inputs.add(
          typed.equals("-")
              ? Map.entry(InputCopies.STANDARD_INPUT, new Path(streams.root(), "stdin"))
              : Map.entry(typed, Storage.parse(typed, conf)));
    }
    job.setInputs(inputs);
    job.setJobName(definition.commandName());
    job.setJarByClass(definition.getClass());
    job.setInputFormatClass(ExactNLineInputFormat.class);
    definition.setConf(conf);
    definition.define(job);

    boolean mapOnly = job.getNumReduceTasks() == 0;
    chosen.forEach(conf::set); // the user's settings win over the job's
    job.setUsersSettings(chosen.keySet());
    options.requireFit(mapOnly, job.getNumReduceTasks());
    if (options.printsRows()) {
      conf.setBoolean(Draft.KEEP_FINISHED_SPLITS, false); // no later run could find them
    }
    complete(job);
    if (options.inputs().contains("-")) {
      cleanup.add(() -> streams.delete(conf));
      InputCopies.save(in, streams.resolve(conf, "stdin"), conf);
    }
    return job;
  }

  /** Adds the defaults that depend on the job's classes, and checks those classes. */
  private static void complete(PlannedJob job) throws IOException {
    Configuration conf = job.getConfiguration();
    if (!JobClasses.usesStockNLineFormat(conf)) {
      Defaults.set(conf, InputSettings.LINES_PER_SPLIT, InputSettings.AUTO);
    }
    if (JobClasses.acceptsPackedSplits(conf)) {
      Defaults.set(conf, InputSettings.PACK_FILES, true);
    }
    if (Settings.runsLocally(conf)) {
      LocalFiles.configure(conf);
    }
    ClassCheck.require(job);
    job.qualifyTaggedInputs();
  }
}
