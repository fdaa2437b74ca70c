package dev.nline.internal.resume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.commit.Manifest;
import dev.nline.internal.files.Storage;
import dev.nline.internal.task.TaskCounts;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkFileTest {
  private static final Manifest MANIFEST =
      new Manifest(
          new TaskCounts(List.of(4L, 3L, 0L, 1L)),
          new TreeMap<>(Map.of("é/part-m-00000", 9L)),
          2,
          1500,
          false);
  private static final Fingerprint FINGERPRINT =
      new Fingerprint(
          new TreeMap<>(Map.of("my key=", "hash")),
          List.of(new SentFile(new Identity("a", "b"), "new")),
          OptionalLong.of(4),
          List.of(new SplitKey(new Identity("c", "d"), new Identity("e", "f"), 1L << 40)),
          List.of(new Fingerprint.Input("my 表\n.txt", new Identity("g", "h"), 0, 0)),
          Map.of(0, List.of("old")));

  @TempDir File folder;
  private FileSystem fs;
  private Path record;

  @BeforeEach
  void writeRecord() throws IOException {
    record = Storage.local(new File(folder, "record"));
    fs = Storage.of(record, new Configuration());
    WorkFile.of(FINGERPRINT, true)
        .with(Map.of(0, MANIFEST), Optional.of("head"), Map.of("_log.tsv", 7L))
        .write(fs, record);
  }

  @Test
  void everyFactIsReadAsItWasWritten() throws IOException {
    WorkFile read = WorkFile.read(fs, record).orElseThrow();

    assertThat(read.defect()).isEmpty();
    assertThat(read.fingerprint()).isEqualTo(FINGERPRINT);
    assertThat(read.manifests()).isEqualTo(Map.of(0, MANIFEST));
    assertThat(read.replacesOutput()).isTrue();
    assertThat(read.headerFile()).isEqualTo("head");
    assertThat(read.otherFiles()).isEqualTo(Map.of("_log.tsv", 7L));
  }

  @ParameterizedTest
  @CsvSource({
    "format=2, format=3, a later version of nline",
    "format=2, format=10, a later version of nline",
    "N=4, N=5, record is damaged",
    "N=4, N=\\uZ, record is damaged",
    "checksum=, #, record is damaged"
  })
  void aLaterVersionOrAChangedFactIsRefused(String fact, String changed, String why)
      throws IOException {
    var file = new File(folder, "record").toPath();
    Files.writeString(file, Files.readString(file).replace(fact, changed));

    assertThat(WorkFile.read(fs, record).orElseThrow().defect().orElse("")).endsWith(why);
  }

  @Test
  void aSplitWhoseManifestIsCutOffIsNotFinished() throws IOException {
    Path manifests = record.getParent();
    MANIFEST.write(fs, manifests, 100_000);
    byte[] whole = MANIFEST.toBytes();
    Storage.writeWhole(fs, Manifest.path(manifests, 1), Arrays.copyOf(whole, whole.length - 1));

    assertThat(Manifest.readAll(fs, manifests)).isEqualTo(Map.of(100_000, MANIFEST));
  }
}
