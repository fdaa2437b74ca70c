package dev.nline.internal.command;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.InputCopies;
import dev.nline.internal.job.PlannedJob;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.resume.Resumption;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.task.ClassCheck;
import dev.nline.internal.task.JobClasses;
import dev.nline.mapreduce.MapOnly;
import dev.nline.mapreduce.NeedsText;
import dev.nline.run.JobStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * The first step of a run: makes a Hadoop job of the user's options and the job's {@code define}.
 */
final class JobBuilder {
  private JobBuilder() {}

  static PlannedJob define(JobDefinition definition, Options options, Configuration given)
      throws IOException {
    PlannedJob job = new PlannedJob(given);
    Configuration conf = job.getConfiguration();
    options.applyTo(conf);
    Map<String, String> chosen = usersSettings(conf);
    Scratch streams = Scratch.under(Scratch.localTemp(), new Configuration(false));
    List<Map.Entry<String, Path>> inputs = new ArrayList<>();
    for (String typed : options.inputs()) {
      String name = Options.isStandardInput(typed) ? InputCopies.STANDARD_INPUT : typed;
      inputs.add(
          Map.entry(
              name,
              InputCopies.isStream(name)
                  ? new Path(streams.root(), "stream-" + inputs.size())
                  : Storage.parse(typed, conf)));
    }
    start(job, definition, inputs);
    MapOnly declared = definition.type().getAnnotation(MapOnly.class);
    if (declared != null) {
      job.setNumReduceTasks(0);
      conf.set(InputSettings.LINES_PER_SPLIT, declared.linesPerSplit());
    }
    definition.command().setConf(conf);
    definition.define(job);

    boolean mapOnly = job.getNumReduceTasks() == 0;
    chosen.forEach(conf::set); // the user's settings win over the job's
    job.setUsersSettings(chosen.keySet());
    options.requireFit(mapOnly, job.getNumReduceTasks(), !definition.nextJobs().isEmpty());
    if (Settings.readsBytes(conf) && definition.type().isAnnotationPresent(NeedsText.class)) {
      throw new WrongUsageException(
          "this job has @NeedsText, and --encoding bytes would garble that text: name the file's encoding, as in --encoding GBK");
    }
    if (options.printsRows()) {
      conf.setBoolean(Resumption.KEEP_FINISHED_SPLITS, false); // no later run could find them
    }
    complete(job);
    return job;
  }

  /**
   * Makes a later job of a chain. It reads what the kit wrote, so nothing about the user's input
   * holds.
   */
  static PlannedJob defineNext(
      JobDefinition definition, JobStep step, Options options, Configuration given, Path input)
      throws IOException {
    PlannedJob job = new PlannedJob(given);
    Configuration conf = job.getConfiguration();
    options.applyTo(conf);
    Stream.concat(
            Settings.ABOUT_LINES.stream(),
            Stream.of(
                InputSettings.LINES_PER_SPLIT,
                FileInputFormat.PATHFILTER_CLASS,
                MRJobConfig.NUM_REDUCES))
        .forEach(conf::unset);
    Map<String, String> chosen = usersSettings(conf);
    start(job, definition, List.of(Map.entry("the output of the job before", input)));
    step.define(job);
    chosen.forEach(conf::set);
    conf.setBoolean(Resumption.KEEP_FINISHED_SPLITS, false);
    complete(job);
    return job;
  }

  /** The input comes from the command line or the job before, never from a setting. */
  private static Map<String, String> usersSettings(Configuration conf) {
    Map<String, String> chosen = Defaults.chosenForThisRun(conf);
    chosen.remove(FileInputFormat.INPUT_DIR);
    return chosen;
  }

  private static void start(
      PlannedJob job, JobDefinition definition, List<Map.Entry<String, Path>> inputs) {
    job.setInputs(inputs);
    job.setJobName(definition.name());
    job.setJarByClass(definition.type());
    job.setInputFormatClass(ExactNLineInputFormat.class);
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
