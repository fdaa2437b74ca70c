package dev.nline.internal.output;

import dev.nline.internal.output.Request.Start;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the ways out of a refusal, by asking {@link Decision} what it would say to other options.
 */
final class Advice {
  private final Stored stored;
  private final Wanted wanted;

  Advice(Stored stored, Wanted wanted) {
    this.stored = stored;
    this.wanted = wanted;
  }

  /** Returns the cause, and then a line with the ways out. */
  String explain(Decision.Refusal refusal, Request refused) {
    Advice cleared = new Advice(stored.withNoOtherFiles(), wanted);
    if (!Decision.of(cleared.stored, wanted, refused).equals(refusal)) {
      return sentence(
          refusal.why(), refusal.otherWay().stream().toList()); // only that file is in the way
    }
    List<String> ways = new ArrayList<>(refusal.otherWay().stream().toList());
    cleared.toResume(refused).ifPresent(ways::add);
    ways.add(cleared.toRunAfresh(refused));
    Optional<String> foreign = stored.output().flatMap(ResultFiles::foreign);
    String danger =
        foreign.isPresent() ? "" : ". In an overwrite it may be taken for a part file, and deleted";
    return sentence(refusal.why(), ways)
        + foreign
            .or(() -> stored.output().flatMap(ResultFiles::unlisted))
            .map(
                file ->
                    "\nTo write there, first move out %s, which no job wrote%s"
                        .formatted(Printable.escape(file), danger))
            .orElse("");
  }

  /** Says whether a run with these options could start. */
  private boolean allows(Request request) {
    return Decision.of(stored, wanted, request) instanceof Decision.Go;
  }

  private Optional<String> toResume(Request refused) {
    if (!hasWork()) {
      return Optional.empty();
    }
    Optional<Request> request = firstAllowed(Start.RESUME);
    if (refused.start() == Start.RESUME) {
      return request.map(allowed -> "go on all the same with " + allowed);
    }
    boolean isOfAnotherCommand =
        stored
            .staged()
            .or(stored::published)
            .filter(work -> work.defect().isEmpty() && work.unclaimed().isEmpty())
            .isPresent();
    return request
        .map(allowed -> "go on from there with " + allowed)
        .or(
            () ->
                Optional.of("go on from there with that run's command and --resume")
                    .filter(way -> isOfAnotherCommand));
  }

  private String toRunAfresh(Request refused) {
    if (!hasWork()) {
      return "replace a result with " + new Request(refused.start(), true);
    }
    return "run every split again with "
        + firstAllowed(Start.RESTART).orElseThrow()
        + (refused.start() == Start.RESUME ? " instead" : "");
  }

  private boolean hasWork() {
    return stored.published().isPresent() || stored.staged().filter(Work::isOfValue).isPresent();
  }

  private Optional<Request> firstAllowed(Start start) {
    return Stream.of(new Request(start, false), new Request(start, true))
        .filter(this::allows)
        .findFirst();
  }

  private static String sentence(String why, List<String> ways) {
    return why + "\n" + StringUtils.capitalize(String.join(", or ", ways));
  }
}
