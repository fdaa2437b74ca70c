package dev.nline.internal.rerun;

import dev.nline.internal.classes.Unseen;
import dev.nline.internal.disk.LocalFiles;
import dev.nline.internal.way.CheckedJob;
import dev.nline.internal.way.Way;
import dev.nline.internal.way.Ways;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Checks one job. It makes ready what the {@link Search} needs, and clears that away again. */
public final class Check {
  private Check() {}

  /** The settings that must be in effect before the program starts. */
  public static void prepare() {
    Configuration.addDefaultResource(Rerun.TASK_SETTINGS);
  }

  /**
   * Returns the job's verdict.
   *
   * @param allowed the names of {@code --allow}
   * @param scratch a local folder in which to make scratch space
   * @param progress hears of each run before it starts
   */
  public static Verdict of(
      CheckedJob job, Set<String> allowed, Path scratch, Consumer<String> progress)
      throws IOException, InterruptedException {
    boolean allowsEffects = allowed.contains(Verdict.EFFECTS);
    try {
      Obstacles.requireNone(job, allowsEffects);
      try (Unseen unused = new Unseen();
          Rerun rerun = new Rerun(job, scratch, allowsEffects);
          URLClassLoader copies = rerun.newClasses()) {
        Configuration reading = new Configuration(job.conf());
        reading.setClassLoader(copies);
        LocalFiles.configure(reading);
        Comparison comparison = new Comparison(reading, rerun.scratch, Precision.of(job.code()));
        Search.Runner runner =
            changes -> {
              progress.accept("running the job again" + Rerun.wordsOn(changes));
              return rerun.run(changes);
            };
        Set<Way> allowedWays =
            Ways.ALL.stream().filter(way -> allowed.contains(way.name)).collect(Collectors.toSet());
        return new Search(job, allowedWays, runner, comparison).verdict();
      }
    } catch (NotCheckedException e) {
      return e.verdict();
    }
  }
}
