package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputSettings;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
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

  private FormatOne() {}

  /** Its staging folder has a hash of OUTPUT's full path, and lies in any folder above OUTPUT. */
  static Optional<Path> findStaging(Path output, FileSystem fs) {
    String name = Staging.INSIDE + "-" + Digests.of(output.toUri().getPath()).substring(0, 16);
    for (Path above = output.getParent(); above != null; above = above.getParent()) {
      Path place = new Path(above, name);
      try {
        if (fs.exists(place) && Owners.isOurs(fs, place)) {
          return Optional.of(place);
        }
      } catch (IOException noRightToLook) {
        // Then no run of ours has written there.
      }
    }
    return Optional.empty();
  }

  static Optional<String> changedSetting(
      Fingerprint earlier, Fingerprint now, Map<String, String> given) {
    Map<String, String> settings = new HashMap<>(given);
    settings.putIfAbsent(
        MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, "dev.nline.mapreduce.InputOrderOutputFormat");
    return Stream.concat(
            earlier.names(Fingerprint.SETTING).stream(),
            now.names(Fingerprint.SETTING).stream()
                .filter(key -> !UNRECORDED.matcher(key).matches()))
        .filter(
            key ->
                !Digests.of(settings.getOrDefault(key, ""))
                    .equals(earlier.get(Fingerprint.SETTING + key)))
        .findFirst();
  }

  static boolean hasSameInput(Fingerprint earlier, Plan plan, Configuration conf)
      throws IOException {
    boolean isSmall =
        plan.files().stream().mapToLong(file -> file.file().length()).sum() <= HASHED_BYTES;
    MessageDigest digest = Digests.start();
    for (PlannedFile planned : plan.files()) {
      InputFile file = planned.file();
      digest.update((file.name() + "\0" + file.length() + "\0").getBytes(UTF_8));
      if (isSmall || file.name().equals("standard input")) {
        try (InputStream in = new DigestInputStream(file.open(conf, 0, file.length()), digest)) {
          in.transferTo(OutputStream.nullOutputStream());
        }
      } else {
        digest.update(Long.toString(file.modified()).getBytes(UTF_8));
      }
    }
    String splits =
        plan.splits().stream()
            .map(split -> split.label() + split)
            .collect(Collectors.joining("\n"));
    return HexFormat.of().formatHex(digest.digest()).equals(earlier.get("input"))
        && Digests.of(splits).equals(earlier.get("splits"));
  }
}
