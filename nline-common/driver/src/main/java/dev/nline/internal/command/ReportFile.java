package dev.nline.internal.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.internal.disk.SharedLink;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.ResultNames;
import dev.nline.internal.read.RejectedLines;
import dev.nline.internal.report.Report;
import dev.nline.internal.task.Explanation;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where a report goes. It may replace an earlier report, but no other file. */
public final class ReportFile {
  private final String name;
  private final File file;

  /** Refuses a wrong place before the job has run. */
  public ReportFile(String name, List<InputFile> inputs, @Nullable Path output) throws IOException {
    SharedLink.requireNoneOnWayTo(new File(name).toPath());
    this.name = name;
    file = new File(name).getCanonicalFile();
    for (InputFile input : inputs) {
      if (input.isLocal()
          && input.length() == file.length()
          && Storage.asFile(Storage.real(input.path())).equals(file)) {
        throw refused("is an input");
      }
    }
    if (output != null && Storage.isLocal(output)) {
      requireBesideResult(Storage.asFile(Storage.real(output)));
    }
    requireReplaceable();
    File folder = file.getParentFile();
    while (!requireNonNull(folder).exists()) {
      folder = folder.getParentFile();
    }
    if (!folder.isDirectory() || !folder.canWrite() || (file.exists() && !file.canWrite())) {
      throw refused("cannot be written");
    }
  }

  /** Says whether a path is a local file that an earlier run wrote as its report. */
  public static boolean isReport(Path path) {
    if (!Storage.isLocal(path) || !Storage.asFile(path).isFile()) {
      return false;
    }
    try (InputStream in = new FileInputStream(Storage.asFile(path))) {
      byte[] start = new byte[Report.START.length()];
      return new String(start, 0, in.readNBytes(start, 0, start.length), ISO_8859_1)
          .equals(Report.START);
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** An earlier report stays until the new one is whole, and hands on its rights. */
  public void write(String page) throws IOException {
    requireReplaceable();
    java.nio.file.Path draft = file.toPath().resolveSibling(Storage.uniqueName(Scratch.PREFIX));
    try {
      Files.createDirectories(requireNonNull(draft.getParent()));
      if (file.exists()) {
        Files.copy(file.toPath(), draft, StandardCopyOption.COPY_ATTRIBUTES);
      }
      Files.write(draft, page.getBytes(UTF_8));
      Files.move(draft, file.toPath(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(draft);
      throw RunException.about(name, "the report was not written: " + Explanation.of(e));
    }
  }

  private void requireBesideResult(File output) throws RunException {
    if (output.toPath().startsWith(file.toPath())) {
      throw refused("is OUTPUT, or a folder above it");
    }
    if (file.toPath().startsWith(output.toPath())
        && (!output.equals(file.getParentFile())
            || ResultNames.isUsual(file.getName())
            || file.getName().equals(RejectedLines.FOLDER))) {
      throw refused("would be in the way of the result");
    }
  }

  private void requireReplaceable() throws RunException {
    if (file.exists() && !(file.isFile() && file.length() == 0) && !isReport(Storage.local(file))) {
      throw refused("exists, and is no report");
    }
  }

  private RunException refused(String why) {
    return RunException.about(name, why + "\nName another file for --report");
  }
}
