package dev.nline.internal.way;

import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Each task has static fields of its own. This needs no change, since every extra run gives each
 * task new copies of the program's classes. It shows as a difference between the first run and an
 * extra run that has no change.
 */
public final class StaticsWay extends Way {
  private static final int NAMED_FIELDS = 3;

  StaticsWay() {
    super(
        "statics",
        "static fields",
        "On a cluster each task has a JVM of its own, so it sees nothing that main or another task has put into a static field.",
        "Pass a value in job.getConfiguration(), send a table with job.addCacheFile, and count with a counter.");
  }

  @Override
  public List<Change> changes(CheckedJob job) {
    return List.of();
  }

  /** Returns the words for the two runs. */
  public Change asChange() {
    return new Change(this, "in one JVM", "as on a cluster", Map.of());
  }

  /** Says whether the tasks of the first run have shared a static field that may change. */
  public boolean mayMatter(CheckedJob job) {
    return Settings.runsLocally(job.conf())
        && (Settings.usesStockLocalRunner(job.conf()) || ReloadableClasses.of(job.conf()).isEmpty())
        && !job.code().changingStatics().isEmpty();
  }

  @Override
  public Optional<String> whyNotTried(CheckedJob job) {
    return Optional.of("the result also changes in a way that you have allowed");
  }

  @Override
  public String subject(CheckedJob job) {
    return super.subject(job)
        + ", such as "
        + String.join(" or ", job.code().changingStatics().stream().limit(NAMED_FIELDS).toList());
  }
}
