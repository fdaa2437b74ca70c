package dev.nline.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.files.Storage;
import dev.nline.internal.local.LocalSettings;
import dev.nline.internal.look.ProgramCode;
import dev.nline.internal.submit.HadoopClient;
import dev.nline.internal.task.OwnClasses;
import dev.nline.internal.watch.JobRecord;
import dev.nline.internal.watch.JobSteering;
import dev.nline.internal.watch.JobWatcher;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.Arguments;
import student.Right;
import student.Sales;

/**
 * Runs a job that sums each fruit's prices, after a change to it. As under {@code nline run}, it
 * runs on Hadoop's own runner.
 */
abstract class InspectorFixture implements Inspector.Listener, JobWatcher.Listener {
  interface JobChange extends FailableConsumer<Job, Exception> {}

  @TempDir java.nio.file.Path folder;
  @TempDir java.nio.file.Path scratch;

  final Configuration conf = new Configuration();
  final List<String> alerts = new ArrayList<>();
  final List<String> summaries = new ArrayList<>();
  Class<?> driver = Right.class;
  String input = "pear,4.1\nplum,10.2\npear,6.3\npear,20.7\nplum,2\nfig,7\npear,5.9\n";
  private Inspector inspector;

  static Arguments job(String name, JobChange setup, Object... expected) {
    return Arguments.of(
        Stream.concat(Stream.of(Named.of(name, setup)), Stream.of(expected)).toArray());
  }

  static void cutEvery(int lines, Job job) {
    job.setInputFormatClass(NLineInputFormat.class);
    NLineInputFormat.setNumLinesPerSplit(job, lines);
  }

  /** Returns the mistakes that make the run a failure. */
  List<String> run(JobChange... jobs) throws Exception {
    Files.writeString(folder.resolve("in"), input);
    Path notes = Storage.local(folder.resolve("notes").toFile());
    LocalFiles.configure(conf);
    LocalSettings.forHadoopsOwnRunner(conf, notes);
    conf.setInt(MRJobConfig.IO_SORT_MB, 1);
    inspector =
        new Inspector(
            conf,
            new ProgramCode(driver, OwnClasses.around(driver)),
            Storage.local(scratch.toFile()),
            this);
    try (JobWatcher watcher = new JobWatcher(notes, false, this, JobSteering.NONE)) {
      watcher.settings().forEach(conf::set);
      for (int i = 0; i < jobs.length; i++) {
        Job job = Job.getInstance(conf);
        job.setMapperClass(Sales.Rows.class);
        job.setReducerClass(Sales.Sum.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(DoubleWritable.class);
        FileInputFormat.setInputPaths(job, Storage.local(folder.resolve("in").toFile()));
        FileOutputFormat.setOutputPath(job, Storage.local(folder.resolve("out-" + i).toFile()));
        jobs[i].accept(job);
        HadoopClient.run(job, HadoopClient.Listener.NONE);
      }
    }
    assertThat(scratch).isEmptyDirectory();
    return inspector.finish();
  }

  List<String> check(JobChange... jobs) throws Exception {
    conf.setBoolean(Inspector.CHECK, true);
    return run(jobs);
  }

  @Override
  public void ended(JobRecord job, int index) throws InterruptedException {
    inspector.inspectIfPlain(job, index);
  }

  @Override
  public void troubled(Throwable ofTheKit) {
    throw new AssertionError(ofTheKit);
  }

  @Override
  public void alert(String text) {
    alerts.add(text);
  }

  @Override
  public void inform(String text) {
    summaries.add(text);
  }
}
