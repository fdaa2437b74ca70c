package dev.nline.internal.resume;

import dev.nline.input.BadLines;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.task.JobClasses;
import dev.nline.mapreduce.TextSetting;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * The run that is about to start.
 *
 * @param fingerprint its settings and, once it is planned, its splits
 * @param isPlanned whether it is planned; until then, only what needs no input is decided
 * @param otherKeys second keys for some of its splits, see {@link SplitKeys#ofOtherKind}
 * @param traits what a split's rows depend on, beside its lines
 */
record NextRun(
    Fingerprint fingerprint,
    boolean isPlanned,
    Map<Integer, SplitKey> otherKeys,
    Set<Trait> traits) {
  enum Trait {
    /** Its mapper can be given byte offsets. */
    SEES_OFFSETS,
    /** Its mapper may know its split's number. */
    SEES_SPLIT_NUMBER,
    /** Only the first split keeps its header in its part file. */
    CUTS_HEADERS,
    /** Lines may be set aside. */
    SKIPS_BAD_LINES
  }

  /** Any program may read the variable, and the system does not tell whether one has. */
  private static final Pattern HIDES_SPLIT_NUMBER =
      Pattern.compile("\\s*unset NLINE_SPLIT\\s*[;\n]");

  static NextRun unplanned(Fingerprint settings) {
    return new NextRun(settings, false, Map.of(), Set.of());
  }

  static Set<Trait> traitsOf(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!JobClasses.runsCommand(conf)) { // a Java mapper can ask for its task's id
      Collections.addAll(traits, Trait.SEES_OFFSETS, Trait.SEES_SPLIT_NUMBER);
    } else if (!HIDES_SPLIT_NUMBER
        .matcher(new TextSetting(CommandFiles.COMMAND).get(job).orElseThrow())
        .lookingAt()) {
      traits.add(Trait.SEES_SPLIT_NUMBER);
    }
    if (conf.getBoolean(CommandFiles.OUTPUT_HEADER, false)) {
      traits.add(Trait.CUTS_HEADERS);
    }
    if (Settings.badLines(conf) == BadLines.SKIP) {
      traits.add(Trait.SKIPS_BAD_LINES);
    }
    return traits;
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /**
   * Returns the hashes by which earlier work may know a split. The keys of the other kind count
   * only while no setting has changed: in older work, they do not show how the input was read.
   */
  Stream<String> hashesOf(int split, boolean hasSameSettings) {
    return Stream.concat(
            Stream.of(fingerprint.splits().get(split)),
            Stream.ofNullable(hasSameSettings ? otherKeys.get(split) : null))
        .flatMap(SplitKey::hashes);
  }
}
