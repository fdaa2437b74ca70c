package dev.nline.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.program.ProgramText;
import java.io.File;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  /** The paths of one family keep their places relative to each other. */
  String family() {
    return hasDrive()
        ? StringUtils.right(root, 2).toLowerCase(Locale.ROOT)
        : root.matches("|file:") ? nameOf(0) : root;
  }

  /**
   * Returns the options that move a family into the current folder. Each path keeps at least its
   * last step.
   */
  static Map<String, String> rulesFor(List<WrittenPath> family) {
    int shared = 0;
    while (sharesStep(family, shared)) {
      shared++;
    }
    Map<String, String> rules = new LinkedHashMap<>();
    Set<String> roots = new HashSet<>();
    for (WrittenPath path : family) {
      boolean isAtTop = shared == 0 && path.root.matches("|file:");
      if (roots.add(path.root)) {
        rules.put(
            path.root + String.join("", path.steps.subList(0, isAtTop ? 1 : shared)),
            isAtTop ? path.nameOf(0) : ".");
      }
    }
    return rules;
  }

  private static boolean sharesStep(List<WrittenPath> family, int step) {
    return family.stream().allMatch(path -> step < path.steps.size() - 1)
        && family.stream().map(path -> path.nameOf(step)).distinct().count() == 1;
  }

  private String nameOf(int step) {
    return StringUtils.stripStart(steps.get(step), "/\\");
  }
}
