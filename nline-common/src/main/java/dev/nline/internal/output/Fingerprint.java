package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import dev.nline.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * All that the files of finished splits depend on. Kept work is used only by a run with the same.
 *
 * @param facts each fact under its name; settings are hashed, since they may hold secrets
 */
public record Fingerprint(SortedMap<String, String> facts) {
  /** The version of this file, of the receipts, and of the work folder's layout. */
  private static final String FORMAT = "1";

  /** Up to this size the input's bytes count, so a list that was only saved again is the same. */
  private static final long HASHED_BYTES = 64 << 20;

  /** Settings that say how and where tasks run, and so may change between the runs. */
  private static final Pattern OPERATIONAL =
      Pattern.compile(
          "(yarn|dfs|fs|io|ipc|hadoop|net|ha|security|nline\\.notes|nline\\.keep)\\..*|mapred\\.child\\..*"
              + "|mapreduce\\.((framework|application|admin|cluster|client|jobhistory|jobtracker|local|task|shuffle|am|reduce)\\..*"
              + "|map\\.(memory|java|cpu|resource|maxattempts|log|node-label|speculative).*|job\\.(jar|queuename|priority|tags|running.*|working.dir|max.map)"
              + "|input\\.(lineinputformat\\.linespermap|fileinputformat\\.inputdir|linerecordreader\\.line\\.maxlength))"
              + "|nline\\.input\\.(bad\\.lines|scratch\\.dir|buffer\\.bytes|batch\\.max\\.bytes|cluster\\.planning\\.bytes)");

  /** Takes the settings that the job and its user made. */
  public static Fingerprint of(Plan plan, Map<String, String> settings, Configuration conf)
      throws IOException {
    SortedMap<String, String> facts = new TreeMap<>();
    facts.put("format", FORMAT);
    facts.put("N", Long.toString(plan.linesPerSplit()));
    facts.put("input", input(plan, conf));
    facts.put(
        "splits",
        hash(
            plan.splits().stream()
                .map(split -> split.label() + split)
                .collect(Collectors.joining("\n"))));
    settings.forEach(
        (key, value) -> {
          if (!OPERATIONAL.matcher(key).matches()) {
            facts.put("setting " + key, hash(value));
          }
        });
    return new Fingerprint(facts);
  }

  static Fingerprint read(byte[] stored) throws IOException {
    Properties properties = new Properties();
    properties.load(new ByteArrayInputStream(stored));
    SortedMap<String, String> facts = new TreeMap<>();
    properties.stringPropertyNames().forEach(key -> facts.put(key, properties.getProperty(key)));
    return new Fingerprint(facts);
  }

  byte[] toBytes() throws IOException {
    Properties properties = new Properties();
    properties.putAll(facts);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    properties.store(bytes, "nline kept work");
    return bytes.toByteArray();
  }

  boolean hasKnownFormat() {
    return FORMAT.equals(facts.get("format"));
  }

  /** Says what has changed since an earlier run, if anything has. */
  Optional<String> changeSince(Fingerprint earlier) {
    Set<String> names = new LinkedHashSet<>(List.of("input", "N"));
    Stream.concat(facts.keySet().stream(), earlier.facts.keySet().stream())
        .sorted()
        .forEach(names::add);
    return names.stream()
        .filter(fact -> !Objects.equals(facts.get(fact), earlier.facts.get(fact)))
        .findFirst()
        .map(
            fact ->
                fact.equals("N")
                    ? "N has changed from " + Printable.escape(earlier.facts.getOrDefault("N", "?"))
                    : "the " + Printable.escape(fact) + " has changed");
  }

  static String hash(String text) {
    return HexFormat.of().formatHex(newDigest().digest(text.getBytes(UTF_8)));
  }

  private static String input(Plan plan, Configuration conf) throws IOException {
    boolean isSmall =
        plan.files().stream().mapToLong(file -> file.file().length()).sum() <= HASHED_BYTES;
    MessageDigest digest = newDigest();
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
    return HexFormat.of().formatHex(digest.digest());
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
