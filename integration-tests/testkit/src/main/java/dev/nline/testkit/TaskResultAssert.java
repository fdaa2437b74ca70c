package dev.nline.testkit;

import dev.nline.internal.testing.OutputText;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;

/** Assertions on what one mapper or reducer did. */
public final class TaskResultAssert extends AbstractAssert<TaskResultAssert, TaskResult> {
  private TaskResultAssert(TaskResult result) {
    super(result, TaskResultAssert.class);
  }

  /** Starts the assertions. */
  public static TaskResultAssert assertThat(TaskResult result) {
    return new TaskResultAssert(result);
  }

  /** It wrote these pairs in this order, each as its key, a tab and its value. */
  public TaskResultAssert hasPairs(String... pairs) {
    Assertions.assertThat(actual.pairs()).as("the pairs").containsExactly(pairs);
    return this;
  }

  /** It wrote these pairs, in any order. */
  public TaskResultAssert hasPairsInAnyOrder(String... pairs) {
    Assertions.assertThat(actual.pairs()).as("the pairs").containsExactlyInAnyOrder(pairs);
    return this;
  }

  /** It wrote these rows to the named output, the file or the folder of this name. */
  public TaskResultAssert hasRowsIn(String name, String... rows) {
    Assertions.assertThat(
            OutputText.named(name, actual.files()).values().stream().flatMap(String::lines))
        .as("the rows in %s, of %s", name, actual.files().keySet())
        .containsExactly(rows);
    return this;
  }

  /** A counter has this value. */
  public TaskResultAssert hasCounter(Enum<?> counter, long value) {
    return hasCounter(counter.getDeclaringClass().getName(), counter.name(), value);
  }

  /** A counter that is known by its group and its name has this value. */
  public TaskResultAssert hasCounter(String group, String name, long value) {
    Assertions.assertThat(actual.counters().findCounter(group, name).getValue())
        .as("the counter " + name)
        .isEqualTo(value);
    return this;
  }
}
