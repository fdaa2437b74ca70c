package dev.nline.internal.task;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapRunner;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Runs a mapper of the old API as Hadoop does, and names the record if it fails. */
final class WatchedMapRunner<I, J, K, V> extends MapRunner<I, J, K, V> {
  private JobConf conf = new JobConf(false);

  @Override
  public void configure(JobConf job) {
    conf = job;
    super.configure(job);
  }

  @Override
  public void run(RecordReader<I, J> input, OutputCollector<K, V> output, Reporter reporter)
      throws IOException {
    Mapper<I, J, K, V> mapper = getMapper();
    I key = input.createKey();
    J value = input.createValue();
    TaskAttemptContext task =
        new TaskAttemptContextImpl(
            conf,
            TaskAttemptID.forName(conf.get(MRJobConfig.TASK_ATTEMPT_ID)),
            (StatusReporter) reporter);
    WatchedAttempt attempt = new WatchedAttempt(task, null);
    OutputCollector<K, V> given =
        !PairSamples.areWanted(task)
            ? output
            : (outKey, outValue) -> {
              output.collect(outKey, outValue);
              attempt.samples.add(outKey, outValue);
            };
    boolean hasRecord = input.next(key, value);
    if (!hasRecord && WatchSettings.skipsIfEmpty(reporter.getInputSplit(), conf)) {
      return;
    }
    try (mapper) {
      for (; hasRecord; hasRecord = input.next(key, value)) {
        attempt.explainFailures(
            () -> mapper.map(key, value, given, reporter),
            failure ->
                Explanation.Place.of(
                        "mapper",
                        mapper.getClass(),
                        RecordPlace.of(reporter.getInputSplit(), key, conf))
                    .on('"' + Flow.show(value) + '"', key.getClass(), value.getClass()));
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("interrupted");
    }
    attempt.noteSamples();
    if (WatchSettings.isCounted(task)) {
      new Notes(conf).writeCounts(task);
    }
  }
}
