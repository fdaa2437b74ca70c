package dev.nline.internal.job;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.ScratchFile;
import dev.nline.internal.files.Storage;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Brings input to where tasks can read it. The copies keep the names that the user knows. */
public final class InputCopies {
  public static final String STANDARD_INPUT = "standard input";

  private InputCopies() {}

  /**
   * Says whether an input's name is that of a stream, such as the shell gives for {@code <(...)}.
   */
  public static boolean isStream(String name) {
    return name.equals(STANDARD_INPUT) || name.matches("/(dev|proc/self)/fd/\\d+");
  }

  /**
   * Saves a job's streams as files. Unlike a read of standard input, this answers to an interrupt.
   */
  public static void saveStreams(PlannedJob job, InputStream standardInput, Cleanup cleanup)
      throws IOException {
    Configuration conf = job.getConfiguration();
    for (Map.Entry<Path, String> stream : job.streams().entrySet()) {
      String name = stream.getValue();
      Scratch folder = new Scratch(stream.getKey().getParent());
      cleanup.add(() -> folder.delete(conf));
      Path file = folder.resolve(conf, stream.getKey().getName());
      try (InputStream other = name.equals(STANDARD_INPUT) ? null : new FileInputStream(name);
          OutputStream out = new ScratchFile(Storage.of(file, conf), file, name)) {
        Blocking.call(() -> requireNonNullElse(other, standardInput).transferTo(out));
      }
    }
  }

  /**
   * Copies a job's local files, or only its saved streams, to scratch space, and makes the job read
   * them there.
   */
  static void bring(PlannedJob job, boolean bringsAll, Scratch scratch) throws IOException {
    Configuration conf = job.getConfiguration();
    List<Map.Entry<String, Path>> inputs = new ArrayList<>();
    for (InputFile file : job.listPlainInputs()) {
      Path path = file.path();
      if (file.isLocal() && (bringsAll || isStream(file.name()))) {
        // HDFS refuses a colon.
        path =
            Storage.child(
                scratch.resolve(conf, "input-" + inputs.size()),
                path.toUri().getPath().substring(1).replace(':', '_'));
        FileSystem fs = Storage.of(path, conf);
        try (InputStream in = file.open(conf, 0, file.length());
            OutputStream out = fs.create(path)) {
          in.transferTo(out);
        }
        fs.setTimes(path, file.modified(), -1);
        file.requireUnchanged(conf);
      }
      inputs.add(Map.entry(file.name(), path));
    }
    if (!inputs.isEmpty()) {
      job.setInputs(inputs);
    }
  }
}
