package dev.nline.internal.output;

import dev.nline.input.InputSettings;
import dev.nline.internal.files.Storage;
import dev.nline.internal.split.Piece;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import dev.nline.internal.split.PlannedSplit;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * What the files of finished splits depend on.
 *
 * @param settings a hash of each setting that may change a result, since some hold secrets
 * @param sent the files that were sent to the tasks; none are known of nline 0.3's work
 * @param linesPerSplit N; nothing while {@code auto} has not chosen it
 * @param splits the key of each split; none before planning
 * @param inputs the input files
 */
record Fingerprint(
    SortedMap<String, String> settings,
    List<Identity> sent,
    OptionalLong linesPerSplit,
    List<SplitKey> splits,
    List<Input> inputs) {
  /**
   * An input file, and the range of splits that read it.
   *
   * @param identity null in the work of nline 0.3, which has no names either
   */
  record Input(String name, @Nullable Identity identity, int firstSplit, int lastSplit) {}

  /**
   * Hadoop's and the kit's settings for how and where tasks run. They may change between the runs.
   */
  private static final Pattern OPERATIONAL =
      Pattern.compile(
          "(yarn|dfs|nline\\.(notes|keep|retry|local|pipe\\.timeout))\\..*|mapred\\.child\\.java\\.opts|io\\.file\\.buffer\\.size"
              + "|fs\\.(defaultFS|default\\.name|(AbstractFileSystem|permissions|trash|client|local|file|hdfs|viewfs|s3a?|azure|abfss?|gs)\\..*)"
              + "|(ipc\\.(client|ping)|hadoop\\.(tmp|security|rpc|http|proxyuser|ssl)|net\\.topology|ha\\.zookeeper|security\\.[\\w.]+\\.protocol)\\..*"
              + "|mapreduce\\.((framework|application|admin|cluster|client|jobhistory|jobtracker|local|task|shuffle|am|reduce)\\..*"
              + "|map\\.(memory|java|cpu|resource|maxattempts|log|node-label|speculative|failures).*|job\\.(jar|queuename|priority|tags|running.*|working.dir|max.map)"
              + "|input\\.(lineinputformat\\.linespermap|fileinputformat\\.inputdir|linerecordreader\\.line\\.maxlength))"
              + "|nline\\.input\\.(bad\\.lines|scratch\\.dir|buffer\\.bytes|batch\\.max\\.bytes|cluster\\.planning\\.bytes)");

  /**
   * Lists of sent files. A setting's hash has only their own names, so that their folder may move.
   */
  private static final Pattern SENT =
      Pattern.compile("tmp(files|jars|archives)|mapreduce\\.job\\.cache\\.(files|archives)");

  /**
   * The first only confirms what an earlier run took for granted. The second is a class of nline
   * 0.3.
   */
  private static final Set<String> AS_IF_UNSET =
      Set.of(
          InputSettings.CSV_HEADER + "=" + Digests.of("true"),
          MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR + "=" + Digests.of(FormatOne.OUTPUT_FORMAT));

  /** Returns what is known before planning. */
  static Fingerprint of(Map<String, String> given, OptionalLong linesPerSplit, String output) {
    SortedMap<String, String> settings = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (!OPERATIONAL.matcher(key).matches()) {
            settings.put(
                key,
                Digests.of(SENT.matcher(key).matches() ? value.replaceAll("[^,]*/", "") : value));
          }
        });
    List<Identity> sent =
        sentFiles(given).stream()
            .map(file -> Identity.ofFile(Storage.shown(file), output))
            .toList();
    return new Fingerprint(settings, sent, linesPerSplit, List.of(), List.of());
  }

  static List<Path> sentFiles(Map<String, String> given) {
    return new TreeMap<>(given)
        .entrySet().stream()
            .filter(setting -> SENT.matcher(setting.getKey()).matches())
            .flatMap(setting -> Stream.of(StringUtils.split(setting.getValue(), ',')))
            .map(uri -> new Path(URI.create(StringUtils.substringBefore(uri.strip(), "#"))))
            .toList();
  }

  Fingerprint with(Plan plan, String output, Configuration conf) throws IOException {
    Map<String, Input> files = new LinkedHashMap<>();
    for (PlannedSplit split : plan.splits()) {
      for (Piece piece : split.parts()) {
        String name = piece.file().name();
        Input known = files.get(name);
        files.put(
            name,
            known == null
                ? new Input(name, Identity.ofFile(name, output), split.index(), split.index())
                : new Input(name, known.identity, known.firstSplit, split.index()));
      }
    }
    // An input that has become empty is still an input.
    for (PlannedFile file : plan.files()) {
      files.computeIfAbsent(
          file.file().name(), name -> new Input(name, Identity.ofFile(name, output), 0, -1));
    }
    return new Fingerprint(
        settings,
        sent,
        OptionalLong.of(plan.linesPerSplit()),
        SplitKey.of(plan, output, conf),
        List.copyOf(files.values()));
  }

  /** Returns the settings that differ from an earlier run's, in order. */
  List<String> changedSettings(Fingerprint earlier) {
    return Stream.concat(settings.keySet().stream(), earlier.settings.keySet().stream())
        .filter(key -> !Objects.equals(setting(key), earlier.setting(key)))
        .sorted()
        .distinct()
        .toList();
  }

  private @Nullable String setting(String key) {
    String hash = settings.get(key);
    return (hash == null || AS_IF_UNSET.contains(key + "=" + hash)) ? null : hash;
  }

  boolean sendsOtherFiles(Fingerprint earlier) {
    return IntStream.range(0, Math.min(sent.size(), earlier.sent.size()))
        .anyMatch(file -> !sent.get(file).matches(earlier.sent.get(file)));
  }
}
