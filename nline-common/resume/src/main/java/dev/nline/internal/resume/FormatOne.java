package dev.nline.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputSettings;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.output.Digests;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Reads kept work of format 1. That has one hash for the whole input, and none for a split. So it
 * can be used only while the input is as it was, and is then stored in today's format.
 */
final class FormatOne {
  private static final long HASHED_BYTES = 64 << 20;

  /** What format 1 did not record, and what the kit has set for a job only since. */
  private static final Pattern UNRECORDED =
      Pattern.compile(
          "(fs|io|ipc|hadoop|net|ha|security|mapred\\.child)\\..*|"
              + Pattern.quote(InputSettings.CR_ENDS_LINE));

  /** What nline 0.2 and 0.3 set for every job with no reducers. */
  static final String OUTPUT_FORMAT = "dev.nline.mapreduce.InputOrderOutputFormat";

  private FormatOne() {}

  /**
   * Returns its settings as today's format has them: those that are the same get today's hashes.
   */
  static Fingerprint settingsOf(WorkFile stored, Fingerprint now, Map<String, String> given) {
    Fingerprint earlier = stored.fingerprint();
    SortedMap<String, String> settings = new TreeMap<>(now.settings());
    for (String key :
        Stream.concat(earlier.settings().keySet().stream(), now.settings().keySet().stream())
            .toList()) {
      String hash = earlier.settings().get(key);
      String value =
          given.getOrDefault(
              key, key.equals(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR) ? OUTPUT_FORMAT : "");
      if (hash == null ? !UNRECORDED.matcher(key).matches() : !hash.equals(Digests.of(value))) {
        settings.compute(key, (unused, today) -> hash);
      }
    }
    return Fingerprint.unplanned(settings, List.of(), earlier.linesPerSplit());
  }

  static boolean hasSameInput(WorkFile earlier, Plan plan, Configuration conf) throws IOException {
    boolean isSmall =
        plan.files().stream().mapToLong(file -> file.file().length()).sum() <= HASHED_BYTES;
    MessageDigest digest = Digests.start();
    for (PlannedFile planned : plan.files()) {
      InputFile file = planned.file();
      digest.update((file.name() + "\0" + file.length() + "\0").getBytes(UTF_8));
      if (isSmall || file.name().equals("standard input")) {
        Digests.add(file.open(conf, 0, file.length()), digest);
      } else {
        digest.update(Long.toString(file.modified()).getBytes(UTF_8));
      }
    }
    String splits =
        plan.splits().stream()
            .map(split -> split.label() + split)
            .collect(Collectors.joining("\n"));
    return Digests.finish(digest).equals(earlier.get("input"))
        && Digests.of(splits).equals(earlier.get("splits"));
  }
}
