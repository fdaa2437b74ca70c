package dev.nline.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.split.Plan;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a task notes, and how that reaches its driver. */
class NotesTest {
  @Test
  void aFlowKeepsThirtyInputsAndSixtyOutputsAndCountsTheRest() {
    Flow flow = new Flow(true);
    for (int i = 1; i <= 61; i++) {
      flow.input("key", i, List.of());
      flow.output("key", i, 0);
    }

    assertThat(flow.steps())
        .filteredOn(TaskNote.Step::isInput)
        .map(TaskNote.Step::value)
        .hasSize(31)
        .endsWith("30", "... and 31 more");
    assertThat(flow.steps())
        .filteredOn(step -> !step.isInput())
        .map(TaskNote.Step::value)
        .hasSize(61)
        .endsWith("60", "... and 1 more");
    assertThat(Flow.show(new Text("\t" + "é".repeat(60))))
        .isEqualTo("\\t" + "é".repeat(59) + "...");
  }

  @Test
  void theTenLargestKeysAreFoundThoughTheReducerReadsNoValue() throws Exception {
    // Each key has as many values as it says. Hadoop counts a value when it is read.
    Deque<Integer> keys = new ArrayDeque<>(List.of(0, 12, 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 2));
    Counter records = new GenericCounter();
    Object task =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ReduceContext.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "getCounter" -> records;
                  case "getCurrentKey" -> keys.element();
                  case "nextKey" -> keys.poll() != null && !keys.isEmpty();
                  default ->
                      (Iterable<Integer>)
                          () ->
                              Stream.generate(() -> 1)
                                  .limit(keys.element())
                                  .peek(records::increment)
                                  .iterator();
                });
    LargestKeys largest = new LargestKeys();
    ReduceContext<?, ?, ?, ?> reducer = largest.around((ReduceContext<?, ?, ?, ?>) task);

    while (reducer.nextKey()) {}

    assertThat(largest.found())
        .map(key -> key.text() + "=" + key.values())
        .containsExactlyInAnyOrder(
            "3=3", "4=4", "5=5", "6=6", "7=7", "8=8", "9=9", "10=10", "11=11", "12=12");
  }

  @Test
  void theDriverReadsTheLastAttemptsFailureAndTheLoadsInOrder(@TempDir File folder)
      throws IOException {
    Configuration conf = new Configuration();
    conf.set(WatchSettings.NOTES_DIR, folder.toURI().toString());
    Notes task = new Notes(conf);
    Notes driver = new Notes(conf);

    task.write(Notes.Kind.RETRIED, failed("first"));
    assertThat(driver.failures()).isEmpty();
    task.write(Notes.Kind.FAILED, failed("second"));
    task.write(Notes.Kind.FAILED, failed("third"));
    task.writeLoad(new ReducerLoad(10, 1, 2, 3));
    task.writeLoad(new ReducerLoad(9, 4, 5, 6));

    assertThat(driver.failures()).map(TaskNote::headline).containsExactly("third");
    assertThat(driver.loads())
        .containsExactly(new ReducerLoad(9, 4, 5, 6), new ReducerLoad(10, 1, 2, 3));
  }

  @Test
  void aTaskThatLeftNoNoteHasTheLastCauseInHadoopsAccount() {
    String account = "Error: outer\n\tat A.b\nCaused by: java.io.IOException: disk full\n\tat C.d";

    assertThat(TaskNote.ofLost(Plan.of(List.of()), false, 3, account).headline())
        .isEqualTo("reducer 3: disk full");
  }

  private static TaskNote failed(String message) {
    return new TaskNote(
        "m0",
        true,
        0,
        new TaskNote.Timing("", 0, 0),
        false,
        List.of(),
        List.of(),
        new PairSamples(),
        List.of(),
        new TaskNote.Failure(message, "", false, 1));
  }
}
