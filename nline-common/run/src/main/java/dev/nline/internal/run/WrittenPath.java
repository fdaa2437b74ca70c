package dev.nline.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.program.ProgramText;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * A text constant that looks like a full path.
 *
 * @param root its start: a host as in {@code hdfs://node:9000}, {@code file:}, a drive, both of
 *     those, or nothing
 * @param steps what follows, each with the slashes before it
 */
record WrittenPath(ProgramText constant, String root, List<String> steps) {
  private static final Pattern FULL_PATH =
      Pattern.compile(
          "((?:hdfs|viewfs|s?webhdfs|s3[an]?)://[^/\\s]*|(?:file:[/\\\\]*)?[A-Za-z]:(?=[/\\\\])|file:(?=/)|(?=/[\\w.-]{2}))([/\\\\][^\\n\\t|<>\"]*)?");
  private static final Pattern STEP = Pattern.compile("[/\\\\]+[^/\\\\]+");

  static Optional<WrittenPath> of(ProgramText constant) {
    Matcher path = FULL_PATH.matcher(constant.text());
    if (!path.matches() || constant.followsOtherText()) {
      return Optional.empty();
    }
    WrittenPath written =
        new WrittenPath(
            constant,
            path.group(1),
            STEP.matcher(requireNonNullElse(path.group(2), ""))
                .results()
                .map(MatchResult::group)
                .toList());
    return written.steps.isEmpty() && written.host().isEmpty() && !written.hasDrive()
        ? Optional.empty()
        : Optional.of(written);
  }

  /** Returns its host and port, if it has them. */
  String host() {
    return root.startsWith("file:") ? "" : StringUtils.substringAfter(root, "://");
  }

  boolean hasDrive() {
    return root.matches("(.*[/\\\\:])?[A-Za-z]:");
  }

  /** Says whether it cannot be on this machine, whatever files that has. */
  boolean isRemote() {
    return hasDrive() ? File.separatorChar == '/' : !root.matches("|file:");
  }

  File asLocalFile() {
    return new File(String.join("", steps).replace('\\', '/'));
  }

  /** Paths of one family get one {@code --path}. */
  String family() {
    return root + (root.matches("|file:") ? steps.get(0) : "");
  }

  /**
   * Returns the option that moves a family into the current folder. Each path keeps at least its
   * last step.
   */
  static Map.Entry<String, String> ruleFor(List<WrittenPath> family) {
    WrittenPath first = family.get(0);
    int shared = 0;
    while (sharesStep(family, shared)) {
      shared++;
    }
    return shared == 0 && first.root.matches("|file:")
        ? Map.entry(first.family(), first.nameOf(0))
        : Map.entry(first.root + String.join("", first.steps.subList(0, shared)), ".");
  }

  private static boolean sharesStep(List<WrittenPath> family, int step) {
    return family.stream().allMatch(path -> step < path.steps.size() - 1)
        && family.stream().map(path -> path.nameOf(step)).distinct().count() == 1;
  }

  private String nameOf(int step) {
    return StringUtils.stripStart(steps.get(step), "/\\");
  }
}
