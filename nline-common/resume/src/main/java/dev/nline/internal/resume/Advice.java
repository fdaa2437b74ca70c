package dev.nline.internal.resume;

import dev.nline.internal.output.Refusal;
import dev.nline.internal.output.UsersFile;
import dev.nline.internal.resume.ResumeOptions.Start;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the ways out of a refusal, by asking {@link Decision} what it would say to other options.
 */
final class Advice {
  private final EarlierRuns earlier;
  private final NextRun run;

  private Advice(EarlierRuns earlier, NextRun run) {
    this.earlier = earlier;
    this.run = run;
  }

  /** Returns the cause, and then a line with the ways out. */
  static String explain(
      Decision.Stop stop, EarlierRuns earlier, NextRun run, ResumeOptions refused) {
    Advice advice = new Advice(earlier.withNoUsersFile(), run);
    if (!Decision.of(advice.earlier, run, refused).equals(stop)) {
      return stop.refusal().message(); // only the user's file is in the way
    }
    Refusal refusal = advice.toResume(refused).map(stop.refusal()::or).orElse(stop.refusal());
    return refusal.or(advice.toRunAfresh(refused)).message()
        + earlier.usersFile().map(UsersFile::reminder).orElse("");
  }

  private Optional<String> toResume(ResumeOptions refused) {
    if (!hasWork()) {
      return Optional.empty();
    }
    Optional<ResumeOptions> allowed = firstAllowed(Start.RESUME);
    if (refused.start() == Start.RESUME) {
      return allowed.map(options -> "go on all the same with " + options);
    }
    KeptWork newest = earlier.allWork().get(0);
    if (allowed.isEmpty() && newest.defect().isEmpty() && newest.unclaimed().isEmpty()) {
      return Optional.of("go on from there with that run's command and --resume");
    }
    return allowed.map(options -> "go on from there with " + options);
  }

  private String toRunAfresh(ResumeOptions refused) {
    if (!hasWork()) {
      return "replace a result with " + new ResumeOptions(refused.start(), true);
    }
    return "run every split again with "
        + firstAllowed(Start.RESTART).orElseThrow()
        + (refused.start() == Start.RESUME ? " instead" : "");
  }

  private boolean hasWork() {
    return earlier.published().isPresent()
        || earlier.staged().filter(KeptWork::isOfValue).isPresent();
  }

  private Optional<ResumeOptions> firstAllowed(Start start) {
    return Stream.of(new ResumeOptions(start, false), new ResumeOptions(start, true))
        .filter(options -> Decision.of(earlier, run, options) instanceof Decision.Go)
        .findFirst();
  }
}
