package dev.nline.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.task.Explanation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Reads a job's output as text, whatever it was written as. */
public final class OutputText {
  private static final String SEQUENCE_FILE_START = "SEQ\u0006";

  private static final String AVRO_START = "Obj\u0001";
  private static final String PARQUET_START = "PAR1";

  private OutputText() {}

  /** Returns the text of each file, by its path within the folder. */
  public static SortedMap<String, String> read(Path folder, Configuration conf) throws IOException {
    FileSystem fs = Storage.of(folder, conf);
    SortedMap<String, String> files = new TreeMap<>();
    Set<String> names = Folders.filesUnder(fs, folder).keySet();
    for (String name : names) {
      boolean isIndexOfMapFile =
          name.endsWith("/index") && names.contains(name.replaceFirst("index$", "data"));
      if (!isIndexOfMapFile && !name.endsWith(".crc") && !name.startsWith(".")) {
        files.put(name, text(fs, Storage.child(folder, name), conf));
      }
    }
    return files;
  }

  /**
   * Returns the files that are called so, lie in a folder that is, or start with that name and a
   * task's number.
   */
  public static SortedMap<String, String> named(String name, Map<String, String> files) {
    Pattern wanted =
        Pattern.compile(
            Pattern.quote(name.replaceFirst("/$", ""))
                + "(?:/(.*)|((?:-[mr])?-\\d{5,}(?:\\.[^/]*|/data)?))?");
    SortedMap<String, String> found = new TreeMap<>();
    files.forEach(
        (path, text) -> {
          Matcher file = wanted.matcher(path);
          if (file.matches()) { // a hidden name that was asked for is hidden no more
            found.merge(
                requireNonNullElse(file.group(1), "part" + requireNonNullElse(file.group(2), "")),
                text,
                String::concat);
          }
        });
    return found;
  }

  private static String text(FileSystem fs, Path file, Configuration conf) throws IOException {
    byte[] bytes = Storage.readWhole(fs, file);
    CompressionCodec codec = new CompressionCodecFactory(conf).getCodec(file);

    String start =
        new String(bytes, 0, Math.min(bytes.length, SEQUENCE_FILE_START.length()), UTF_8);
    if (start.equals(AVRO_START)
        || (start.equals(PARQUET_START) && file.getName().endsWith(".parquet"))) {
      return "(cannot be read: %s is no text, but %s. Open it with that format's own reader, in the folder result.output())\n"
          .formatted(file.getName(), start.equals(AVRO_START) ? "Avro" : "Parquet");
    }
    try {
      if (start.equals(SEQUENCE_FILE_START)) {
        return pairs(file, conf);
      }
      return new String(codec == null ? bytes : decoded(bytes, codec), UTF_8);
    } catch (IOException | RuntimeException e) {
      // The job was free to write this. Only a test that asks for its rows should fail, and it then
      // shows the cause.
      String text = new String(bytes, UTF_8);
      return codec != null && !text.contains("\ufffd")
          ? text
          : "(cannot be read: " + Explanation.of(e).replace("\n", "; ") + ")\n";
    }
  }

  private static byte[] decoded(byte[] bytes, CompressionCodec codec) throws IOException {
    try (InputStream in = codec.createInputStream(new ByteArrayInputStream(bytes))) {
      return in.readAllBytes();
    }
  }

  private static String pairs(Path file, Configuration conf) throws IOException {
    StringBuilder rows = new StringBuilder();
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
      for (Object key; (key = reader.next((Object) null)) != null; ) {
        rows.append(row(key, reader.getCurrentValue((Object) null))).append('\n');
      }
    }
    return rows.toString();
  }

  /** Returns a pair as {@code TextOutputFormat} would write it. */
  static String row(@Nullable Object key, @Nullable Object value) {
    return Stream.of(key, value)
        .filter(item -> item != null && !(item instanceof NullWritable))
        .map(String::valueOf)
        .collect(Collectors.joining("\t"));
  }
}
