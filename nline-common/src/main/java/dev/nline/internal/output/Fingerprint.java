package dev.nline.internal.output;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What the files of finished splits depend on: N, the settings, and each split's {@link SplitKey}.
 * It is stored as properties. Settings are hashed, since they may hold secrets.
 */
record Fingerprint(Properties facts) {
  /** The version of this file, of the manifests, and of the staging folder's layout. */
  static final String FORMAT = "2";

  static final String SETTING = "setting ";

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

  /** Lists of sent files. Only the files' own names count, so that their folder may move. */
  private static final Pattern SENT =
      Pattern.compile("tmp(files|jars|archives)|mapreduce\\.job\\.cache\\.(files|archives)");

  static Fingerprint of(long linesPerSplit, Map<String, String> settings, List<SplitKey> keys) {
    Properties facts = new Properties();
    facts.put("format", FORMAT);
    facts.put("N", Long.toString(linesPerSplit));
    settings.forEach(
        (key, value) -> {
          if (!OPERATIONAL.matcher(key).matches()) {
            facts.put(
                SETTING + key,
                Digests.of(SENT.matcher(key).matches() ? value.replaceAll("[^,]*/", "") : value));
          }
        });
    for (int split = 0; split < keys.size(); split++) {
      facts.put("split " + split, keys.get(split).toString());
    }
    return new Fingerprint(facts);
  }

  static Optional<Fingerprint> read(FileSystem fs, Path file) throws IOException {
    if (!fs.exists(file)) {
      return Optional.empty();
    }
    Properties facts = new Properties();
    facts.load(new ByteArrayInputStream(Storage.readWhole(fs, file)));
    return Optional.of(new Fingerprint(facts));
  }

  void write(FileSystem fs, Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    facts.store(bytes, "nline kept work");
    Storage.writeWhole(fs, file, bytes.toByteArray());
  }

  String get(String fact) {
    return facts.getProperty(fact, "");
  }

  Optional<SplitKey> key(int split) {
    return Optional.ofNullable(facts.getProperty("split " + split)).map(SplitKey::parse);
  }

  /** A published result carries its manifests in this file, so that it can be continued. */
  void addManifests(Map<Integer, Manifest> manifests) throws IOException {
    for (Map.Entry<Integer, Manifest> split : manifests.entrySet()) {
      facts.put(
          "manifest " + split.getKey(),
          Base64.getEncoder().encodeToString(split.getValue().toBytes()));
    }
  }

  SortedMap<Integer, Manifest> manifests() throws IOException {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (String name : names("manifest ")) {
      Manifest.parse(Base64.getDecoder().decode(get("manifest " + name)))
          .ifPresent(manifest -> manifests.put(Integer.valueOf(name), manifest));
    }
    return manifests;
  }

  /** Returns the first setting that differs from an earlier run's, if one does. */
  Optional<String> changedSetting(Fingerprint earlier) {
    return Stream.concat(names(SETTING).stream(), earlier.names(SETTING).stream())
        .sorted()
        .filter(key -> !get(SETTING + key).equals(earlier.get(SETTING + key)))
        .findFirst();
  }

  List<String> names(String prefix) {
    return facts.stringPropertyNames().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .sorted()
        .toList();
  }
}
