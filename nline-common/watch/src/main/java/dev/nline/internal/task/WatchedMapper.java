package dev.nline.internal.task;

import dev.nline.input.BadLines;
import dev.nline.input.InputException;
import dev.nline.input.Line;
import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.read.Refusals;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.internal.split.SplitRange;
import dev.nline.internal.split.TaggedSplits;
import dev.nline.text.BadLineException;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs the job's own mapper. Unless its records are asked for, nothing stands in their way. */
final class WatchedMapper<I, J, K, V> extends Mapper<I, J, K, V> implements Configurable {
  private @Nullable Configuration conf;

  /** Hadoop makes a task's mapper before its reader. */
  @Override
  public void setConf(Configuration conf) {
    this.conf = conf;
    WatchSettings.unpackDelimiter(conf);
  }

  @Override
  public @Nullable Configuration getConf() {
    return conf;
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Class<?> type =
        TaggedSplits.mapperOf(
            context.getInputSplit(),
            WatchSettings.unwrap(context.getConfiguration(), MRJobConfig.MAP_CLASS_ATTR));
    WatchedAttempt.pauseBeforeRetry(context);
    TaskListener listener =
        context.getOutputCommitter() instanceof TaskListener committer ? committer : null;
    if (listener != null
        && !listener.taskStarts(
            context,
            PlannedSplit.within(context.getInputSplit()).orElseThrow(),
            WatchedAttempt.tries(context))) {
      return;
    }
    WatchedAttempt attempt = new WatchedAttempt(context, context.getInputSplit());
    attempt.run(
        () -> runUnlessEmpty(type, given(context, attempt)),
        failure -> place(type, context, failure));
    if (listener != null) {
      // A reader that is not the kit's may have given offsets, and does not say so.
      listener.mapperEnded(
          ExactLineRecordReader.of(context)
              .map(ExactLineRecordReader::hasGivenOffsets)
              .orElse(true));
    }
  }

  /** Puts around the task's context whatever this run has asked for. */
  private Context given(Context task, WatchedAttempt attempt) {
    Context given = task;
    if (attempt.flow.isOn() || attempt.keepsRecords()) {
      given = TracedMap.around(given, attempt);
    }
    for (TaskHook hook : TaskHook.of(task.getConfiguration())) {
      given = hook.aroundMapper(given);
    }
    if (PairSamples.areWanted(task)) {
      given = attempt.samples.around(given);
    }
    Context outermost = given;
    if (!outermost.equals(task)) {
      ExactLineRecordReader.of(task).ifPresent(reader -> reader.allowBatchesThrough(outermost));
    }
    return outermost;
  }

  private void runUnlessEmpty(Class<?> type, Context context)
      throws IOException, InterruptedException {
    if (!WatchSettings.skipsIfEmpty(context.getInputSplit(), context.getConfiguration())) {
      run(type, context);
    } else if (context.nextKeyValue()) {
      run(
          type,
          new WrappedMapper<I, J, K, V>().new Context(context) {
            private boolean isAtFirst = true;

            @Override
            public boolean nextKeyValue() throws IOException, InterruptedException {
              boolean hasNext = isAtFirst || context.nextKeyValue();
              isAtFirst = false;
              return hasNext;
            }
          });
    }
  }

  private void run(Class<?> type, Context context) throws IOException, InterruptedException {
    @SuppressWarnings("unchecked") // Hadoop does not check these types either
    Mapper<I, J, K, V> mapper =
        (Mapper<I, J, K, V>) ReflectionUtils.newInstance(type, context.getConfiguration());
    Optional<ExactLineRecordReader> reader = ExactLineRecordReader.of(context);
    if (reader.isPresent()
        && Settings.badLines(context.getConfiguration()) == BadLines.SKIP
        && SkippingLoop.canRun(type)) {
      SkippingLoop.run(mapper, context, reader.get());
      return;
    }
    try {
      mapper.run(context);
    } catch (BadLineException e) {
      List<Line> lines = reader.map(ExactLineRecordReader::linesInWork).orElse(List.of());
      if (lines.isEmpty()) {
        throw new InputException(Explanation.of(e, place(type, context, e), context));
      }
      reader.orElseThrow().refusals().refuse(lines, String.valueOf(e.getMessage()));
      throw new InputException(
          Refusals.place(lines)
              + ": "
              + Printable.escape(String.valueOf(e.getMessage()))
              + "\nA mapper that overrides run() cannot go on after a bad line. Extend LineMapper");
    }
  }

  private Explanation.Place place(Class<?> type, Context context, Throwable failure) {
    Configuration conf = context.getConfiguration();
    String file = Printable.escape(SplitRange.fileOf(context.getInputSplit(), conf));
    if (Blame.isOnReader(failure)) {
      return Explanation.Place.of("input format", type, file);
    }
    if (!Blame.isOnCurrentRecord(failure, type, conf)) {
      return Explanation.Place.of("mapper", type, file);
    }
    List<Line> lines =
        ExactLineRecordReader.of(context).map(ExactLineRecordReader::linesInWork).orElse(null);
    if (lines != null && !lines.isEmpty()) {
      return Explanation.Place.of("mapper", type, Refusals.place(lines))
          .on(Refusals.quote(lines.get(0)), LongWritable.class, Text.class);
    }
    try {
      Object key = lines == null ? context.getCurrentKey() : null;
      if (key != null) {
        Object value = context.getCurrentValue();
        return Explanation.Place.of(
                "mapper", type, RecordPlace.of(context.getInputSplit(), key, conf))
            .on('"' + Flow.show(value) + '"', key.getClass(), value.getClass());
      }
    } catch (IOException | InterruptedException | RuntimeException hasNoRecord) {
      // The file alone must do.
    }
    return Explanation.Place.of("mapper", type, file);
  }
}
