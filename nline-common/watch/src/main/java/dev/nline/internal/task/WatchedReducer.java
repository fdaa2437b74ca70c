package dev.nline.internal.task;

import java.io.IOException;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs the job's own reducer. Unless a trace is asked for, nothing stands in its way. */
final class WatchedReducer<I, J, K, V> extends Reducer<I, J, K, V> {
  /** Runs the job's own combiner, which may fail after the mapper has ended. */
  static final class Combiner<I, J, K, V> extends Reducer<I, J, K, V> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      Class<?> type =
          WatchSettings.unwrap(context.getConfiguration(), MRJobConfig.COMBINE_CLASS_ATTR);
      WatchedAttempt attempt = new WatchedAttempt(context, null);
      Context given = given(context, attempt);
      attempt.explainFailures(
          () -> WatchedReducer.<I, J, K, V>reduceWith(type, given),
          failure -> place("combiner", type, context, failure));
      attempt.noteCombiner();
    }
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Class<?> type = WatchSettings.unwrap(context.getConfiguration(), MRJobConfig.REDUCE_CLASS_ATTR);
    WatchedAttempt attempt = new WatchedAttempt(context, null);
    Context given =
        context.getConfiguration().getBoolean(WatchSettings.TIMINGS, false)
            ? attempt.largestKeys.around(given(context, attempt))
            : given(context, attempt);
    attempt.run(() -> reduceWith(type, given), failure -> place("reducer", type, context, failure));
  }

  private static <I, J, K, V> Reducer<I, J, K, V>.Context given(
      Reducer<I, J, K, V>.Context context, WatchedAttempt attempt) {
    Reducer<I, J, K, V>.Context given = context;
    for (TaskHook hook : TaskHook.of(context.getConfiguration())) {
      given = hook.aroundReducer(given);
    }
    return attempt.flow.isOn() ? new TracedReduce<>(given, attempt.flow).context() : given;
  }

  @SuppressWarnings("unchecked") // Hadoop does not check these types either
  private static <I, J, K, V> void reduceWith(Class<?> type, Reducer<I, J, K, V>.Context context)
      throws IOException, InterruptedException {
    ((Reducer<I, J, K, V>) ReflectionUtils.newInstance(type, context.getConfiguration()))
        .run(context);
  }

  private static Explanation.Place place(
      String role, Class<?> type, ReduceContext<?, ?, ?, ?> context, Throwable failure) {
    TaskID task = context.getTaskAttemptID().getTaskID();
    Explanation.Place place =
        Explanation.Place.of(
            role,
            type,
            (task.getTaskType() == TaskType.MAP ? "map task " : "reducer ") + task.getId());
    try {
      Object key = context.getCurrentKey();
      return (key == null || !Blame.isOnCurrentRecord(failure, type, context.getConfiguration()))
          ? place
          : place.on(
              "the key \"" + Flow.show(key) + '"',
              context.getMapOutputKeyClass(),
              context.getMapOutputValueClass());
    } catch (IOException | InterruptedException | RuntimeException hasNoKey) {
      return place;
    }
  }
}
