package dev.nline.internal.plan.yarn;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.plan.PlanTask;
import dev.nline.internal.plan.Workers;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Runs planning tasks as a map-only job, each on a host that holds its bytes. */
public final class ClusterWorkers implements Workers {
  /** A container takes seconds to start, so it gets about this much to read. */
  private static final long BYTES_PER_MAP = 512 << 20;

  /** Keeps the planning job itself well within the limit on split metadata. */
  private static final long MAX_MAPS = 20_000;

  private final Configuration conf;
  private final Scratch scratch;

  public ClusterWorkers(Configuration conf, Scratch scratch) {
    this.conf = conf;
    this.scratch = scratch;
  }

  @Override
  public <R extends Serializable> Results<R> start(List<? extends PlanTask<R>> tasks)
      throws IOException {
    Map<Integer, Serializable> results =
        tasks.isEmpty() ? Map.of() : PlanningJob.run(conf, scratch, share(tasks));
    return new Results<>() {
      private int next;

      @Override
      public R next() throws IOException {
        Serializable result = requireNonNull(results.get(next++), "a task left no result");
        if (result instanceof IOException failure) {
          throw failure;
        }
        @SuppressWarnings("unchecked") // it is what a PlanTask<R> returned
        R typed = (R) result;
        return typed;
      }
    };
  }

  /** Shares the tasks out among maps: by host, and a slow one to a map of its own. */
  private List<PlanningSplit> share(List<? extends PlanTask<?>> tasks) throws IOException {
    long total = tasks.stream().mapToLong(PlanTask::bytes).sum();
    long bytesPerMap = Math.max(BYTES_PER_MAP, total / MAX_MAPS);
    Map<InputFile, BlockMap> blocks = new HashMap<>();
    Map<String, Long> loads = new HashMap<>();
    Map<String, PlanningSplit> filling = new HashMap<>();
    List<PlanningSplit> maps = new ArrayList<>();
    for (int index = 0; index < tasks.size(); index++) {
      PlanTask<?> task = tasks.get(index);
      if (!blocks.containsKey(task.file())) {
        blocks.put(task.file(), BlockMap.of(task.file(), conf));
      }
      String host =
          blocks.get(task.file()).hostsOf(task.offset(), task.offset() + task.bytes()).stream()
              .min(Comparator.comparingLong(candidate -> loads.getOrDefault(candidate, 0L)))
              .orElse("");
      loads.merge(host, task.bytes(), Long::sum);
      boolean alone = task.isSlow();
      PlanningSplit map = alone ? null : filling.get(host);
      if (map == null || map.getLength() >= bytesPerMap) {
        map = new PlanningSplit(host);
        maps.add(map);
        if (!alone) {
          filling.put(host, map);
        }
      }
      map.add(index, task);
    }
    return maps;
  }
}
