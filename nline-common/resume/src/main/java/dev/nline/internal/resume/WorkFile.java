package dev.nline.internal.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.Digests;
import dev.nline.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The stored form of a {@link KeptWork}: a properties file. In the staging folder, the manifests
 * lie beside it. A published result has them in it, so that it can be continued.
 */
final class WorkFile {
  /** The version of this file, of the manifests, and of the staging folder's layout. */
  private static final String FORMAT = "2";

  private static final String REPLACES_OUTPUT = "replaces output";

  /** Of all other facts. */
  private static final String CHECKSUM = "checksum";

  /** A part file that holds only a command's header, and so is in no manifest. */
  private static final String HEADER_FILE = "header file";

  /**
   * Before a name, it gives the length of a file that the kit wrote, and that is in no manifest.
   */
  private static final String LENGTH = "length ";

  /** Before a split's number, see {@link Fingerprint#olderVersions}. */
  private static final String RAN_WITH = "ran with ";

  private final String name;
  private final Properties facts = new Properties();

  private WorkFile(String name) {
    this.name = name;
  }

  static Optional<WorkFile> read(FileSystem fs, Path path) throws IOException {
    if (!fs.exists(path)) {
      return Optional.empty();
    }
    WorkFile file = new WorkFile(Printable.escape(Storage.shown(path)));
    try {
      file.facts.load(new ByteArrayInputStream(Storage.readWhole(fs, path)));
    } catch (IllegalArgumentException damaged) {
      file.facts.clear();
    }
    return Optional.of(file);
  }

  static WorkFile of(Fingerprint fingerprint, boolean replacesOutput) {
    WorkFile file = new WorkFile("");
    Properties facts = file.facts;
    facts.put("format", FORMAT);
    facts.put("N", Long.toString(fingerprint.linesPerSplit().orElseThrow()));
    facts.put(REPLACES_OUTPUT, replacesOutput ? "yes" : "");

    fingerprint.settings().forEach((key, hash) -> facts.put("setting " + key, hash));
    file.putAll("sent ", fingerprint.sent(), sent -> sent.identity() + " " + sent.version());
    fingerprint
        .olderVersions()
        .forEach((split, versions) -> facts.put(RAN_WITH + split, String.join(" ", versions)));
    file.putAll("split ", fingerprint.splits(), key -> key.loose() + " " + key.offset());
    file.putAll("exact ", fingerprint.splits(), key -> key.exact().toString());
    file.putAll(
        "input ",
        fingerprint.inputs(),
        input ->
            input.identity()
                + " "
                + input.firstSplit()
                + " "
                + input.lastSplit()
                + " "
                + input.name());
    return file;
  }

  /** Makes it the record of a published result. Takes the lengths of the files in no manifest. */
  WorkFile with(
      Map<Integer, Manifest> manifests, Optional<String> headerFile, Map<String, Long> otherFiles)
      throws IOException {
    for (Map.Entry<Integer, Manifest> split : manifests.entrySet()) {
      facts.put(
          "manifest " + split.getKey(),
          Base64.getEncoder().encodeToString(split.getValue().toBytes()));
    }
    headerFile.ifPresent(file -> facts.put(HEADER_FILE, file));
    otherFiles.forEach((file, length) -> facts.put(LENGTH + file, length.toString()));
    return this;
  }

  void write(FileSystem fs, Path path) throws IOException {
    facts.put(CHECKSUM, checksum());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    facts.store(bytes, "nline kept work");
    Storage.writeWhole(fs, path, bytes.toByteArray());
  }

  String get(String fact) {
    return facts.getProperty(fact, "");
  }

  boolean isFormatOne() {
    return get("format").equals("1");
  }

  String headerFile() {
    return get(HEADER_FILE);
  }

  /** Returns the lengths of the files that are in no manifest, as far as it has them. */
  Map<String, Long> otherFiles() {
    return names(LENGTH).stream()
        .collect(Collectors.toMap(file -> file, file -> Long.valueOf(get(LENGTH + file))));
  }

  /** Returns why it cannot be read, if it cannot. */
  Optional<String> defect() throws IOException {
    if (get("format").matches("[3-9]|[1-9]\\d+")) {
      return Optional.of("its format is that of a later version of nline");
    }
    try {
      int splits = fingerprint().splits().size();
      if (isFormatOne()
          || (get("format").equals(FORMAT)
              && facts.containsKey(REPLACES_OUTPUT)
              && (!hasExactKeys() || get(CHECKSUM).equals(checksum()))
              && manifests().keySet().stream().allMatch(split -> split < splits))) {
        return Optional.empty();
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException | NoSuchElementException e) {
      // A fact is missing, or cut off.
    }
    return Optional.of(name + " is damaged");
  }

  boolean replacesOutput() {
    return !get(REPLACES_OUTPUT).isEmpty();
  }

  /** Returns its facts as they stand. {@link OlderWork} adds what an older release left out. */
  Fingerprint fingerprint() {
    SortedMap<String, String> settings = new TreeMap<>();
    names("setting ").forEach(key -> settings.put(key, get("setting " + key)));
    List<SplitKey> splits =
        IntStream.range(0, names("split ").size()).mapToObj(this::parseSplit).toList();
    return new Fingerprint(
        settings,
        all("sent ").map(WorkFile::parseSent).toList(),
        OptionalLong.of(Long.parseLong(get("N"))),
        splits,
        all("input ").map(WorkFile::parseInput).toList(),
        names(RAN_WITH).stream()
            .collect(
                Collectors.toMap(
                    Integer::valueOf, split -> List.of(get(RAN_WITH + split).split(" ", -1)))));
  }

  SortedMap<Integer, Manifest> manifests() throws IOException {
    SortedMap<Integer, Manifest> manifests = new TreeMap<>();
    for (String split : names("manifest ")) {
      manifests.put(
          Integer.valueOf(split),
          Manifest.parse(Base64.getDecoder().decode(get("manifest " + split))).orElseThrow());
    }
    return manifests;
  }

  /** The work of nline 0.3 has none, and no checksum. */
  boolean hasExactKeys() {
    return facts.containsKey(CHECKSUM) || !names("exact ").isEmpty();
  }

  private String checksum() {
    MessageDigest digest = Digests.start();
    names("").stream()
        .filter(fact -> !fact.equals(CHECKSUM))
        .sorted()
        .forEach(fact -> digest.update((fact + "=" + get(fact) + "\n").getBytes(UTF_8)));
    return Digests.finish(digest);
  }

  /** A split with no exact key is known by its loose one. */
  private SplitKey parseSplit(int split) {
    String loose = get("split " + split);
    return new SplitKey(
        Identity.parse(facts.getProperty("exact " + split, loose)),
        Identity.parse(loose),
        Long.parseLong(loose.substring(loose.lastIndexOf(' ') + 1)));
  }

  private static SentFile parseSent(String stored) {
    String[] words = stored.split(" ", -1);
    return new SentFile(Identity.parse(stored), words.length > 2 ? words[2] : "");
  }

  private static Fingerprint.Input parseInput(String stored) {
    String[] words = stored.split(" ", 5);
    return new Fingerprint.Input(
        words[4], Identity.parse(stored), Integer.parseInt(words[2]), Integer.parseInt(words[3]));
  }

  private <T> void putAll(String prefix, List<T> items, Function<T, String> spelling) {
    for (int i = 0; i < items.size(); i++) {
      facts.put(prefix + i, spelling.apply(items.get(i)));
    }
  }

  private Stream<String> all(String prefix) {
    return IntStream.range(0, names(prefix).size()).mapToObj(i -> get(prefix + i));
  }

  private List<String> names(String prefix) {
    return facts.keySet().stream()
        .map(String::valueOf)
        .filter(fact -> fact.startsWith(prefix))
        .map(fact -> fact.substring(prefix.length()))
        .toList();
  }
}
