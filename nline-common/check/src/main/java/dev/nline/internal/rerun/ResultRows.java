package dev.nline.internal.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.disk.Folders;
import dev.nline.internal.files.Storage;
import dev.nline.internal.report.Report;
import dev.nline.internal.settings.Overrides;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.function.FailableConsumer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a result, from text files or SequenceFiles. Their files and their order do not count.
 */
public record ResultRows(Path folder, Configuration conf) {
  private static final String SEQUENCE_FILE_START = "SEQ\u0006";
  private static final int START_BYTES = 4096;
  private static final int FIRST_FILES = 4;
  private static final int DEEPEST_FIELD = 8;

  /** Returns the start of its first text files. This runs none of the program's code. */
  public List<String> firstRows() throws IOException {
    List<String> rows = new ArrayList<>();
    for (Path file : files().stream().limit(FIRST_FILES).toList()) {
      String start = startOf(file);
      if (!start.startsWith(SEQUENCE_FILE_START) && !start.startsWith(Report.START)) {
        rows.addAll(start.lines().toList());
      }
    }
    return rows;
  }

  void forEach(FailableConsumer<String, IOException> taker) throws IOException {
    for (Path file : files()) {
      String start = startOf(file);
      if (start.startsWith(SEQUENCE_FILE_START)) {
        readPairs(file, taker);
      } else if (start.matches("(?s)(Obj\u0001|PAR1|ORC).*\0.*")
          || (start.contains("\0") && start.contains("\ufffd"))) {
        throw new NotCheckedException("its result is neither text nor a SequenceFile");
      } else if (!start.startsWith(Report.START)) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(open(file), UTF_8))) {
          for (String row; (row = in.readLine()) != null; ) {
            taker.accept(row);
          }
        }
      }
    }
  }

  /** The index of a MapFile only repeats some of its keys. */
  private List<Path> files() throws IOException {
    SortedMap<String, Long> files =
        Folders.filesUnder(
            Storage.of(folder, conf),
            folder,
            name -> !Storage.isHidden(FilenameUtils.getName(name)));
    return files.entrySet().stream()
        .filter(file -> file.getValue() > 0)
        .map(Map.Entry::getKey)
        .filter(
            name ->
                !(name.endsWith("/index")
                    && files.containsKey(name.replaceFirst("index$", "data"))))
        .map(name -> Storage.child(folder, name))
        .toList();
  }

  private String startOf(Path file) throws IOException {
    try (InputStream in = open(file)) {
      byte[] start = new byte[START_BYTES];
      return new String(start, 0, in.readNBytes(start, 0, start.length), UTF_8);
    }
  }

  private InputStream open(Path file) throws IOException {
    CompressionCodec codec =
        conf.getBoolean(FileOutputFormat.COMPRESS, false)
            ? new CompressionCodecFactory(conf).getCodec(file)
            : null;
    InputStream raw = Storage.of(file, conf).open(file);
    return codec == null ? raw : codec.createInputStream(raw);
  }

  private void readPairs(Path file, FailableConsumer<String, IOException> taker)
      throws IOException {
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(conf, SequenceFile.Reader.file(file))) {
      for (Object key; (key = reader.next((Object) null)) != null; ) {
        taker.accept(
            textOf(key, DEEPEST_FIELD)
                + "\t"
                + textOf(reader.getCurrentValue((Object) null), DEEPEST_FIELD));
      }
    }
  }

  /**
   * A class that only goes from one job to the next often has no {@code toString}, so this shows
   * its fields.
   */
  private static String textOf(@Nullable Object item, int depth) {
    Stream<?> parts;
    if (item == null || depth == 0) {
      return "";
    } else if (item instanceof ArrayWritable array) {
      return textOf(array.get(), depth);
    } else if (item instanceof org.apache.hadoop.io.GenericWritable wrapper) {
      return textOf(wrapper.get(), depth);
    } else if (item.getClass().isArray()) {
      parts = IntStream.range(0, Array.getLength(item)).mapToObj(i -> Array.get(item, i));
    } else if (item instanceof Map<?, ?> map) {
      parts = map.entrySet().stream().map(entry -> Arrays.asList(entry.getKey(), entry.getValue()));
    } else if (item instanceof Collection<?> items) {
      parts = items.stream();
    } else if (item instanceof Writable
        && Overrides.isInherited(item.getClass(), Object.class, "toString")) {
      parts =
          FieldUtils.getAllFieldsList(item.getClass()).stream()
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .map(field -> Failable.get(() -> FieldUtils.readField(field, item, true)));
    } else {
      return Overrides.isInherited(item.getClass(), Object.class, "toString")
          ? ""
          : item.toString();
    }
    return parts.map(part -> textOf(part, depth - 1)).collect(Collectors.joining(" "));
  }
}
