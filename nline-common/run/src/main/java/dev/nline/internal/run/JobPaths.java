package dev.nline.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.command.ReportFile;
import dev.nline.internal.disk.SentCopies;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.output.ProgramOutput;
import dev.nline.internal.program.ClusterFolders;
import dev.nline.internal.watch.JobFiles;
import dev.nline.text.Printable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The files that a plain job reads and writes, in either API, and what Hadoop will not accept of
 * them.
 */
final class JobPaths {
  private JobPaths() {}

  /** Returns the full path of its output folder, if it writes files. */
  static Optional<Path> outputPathOf(Configuration job) throws IOException {
    String folder = job.get(FileOutputFormat.OUTDIR);
    boolean writesFiles =
        Stream.of(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, "mapred.output.format.class")
            .noneMatch(format -> job.get(format, "").endsWith(".NullOutputFormat"));
    return folder == null || !writesFiles
        ? Optional.empty()
        : Optional.of(qualified(new Path(folder), job));
  }

  /** Takes the path as the job has it. */
  static ProgramOutput outputAt(Path path, Configuration job) throws IOException {
    return new ProgramOutput(ClusterFolders.resolve(path, job), ReportFile::isReport, job);
  }

  /** Returns its inputs and its side files, where they really are. */
  static List<Path> allRead(Configuration job) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Path input : inputsOf(job)) {
      Path place = ClusterFolders.resolve(input, job);
      paths.add(place);
      paths.addAll(linksIn(place, job));
    }
    for (String setting : JobFiles.SIDE_FILES) {
      for (String sent : job.getTrimmedStrings(setting)) {
        paths.add(
            ClusterFolders.resolve(qualified(SentCopies.sourceOf(URI.create(sent)), job), job));
      }
    }
    return paths;
  }

  /** Returns the way out, if the job was refused since its output folder is there. */
  static Optional<String> adviceOnOutput(Configuration job, boolean hasOverwrite)
      throws IOException {
    Path path = outputPathOf(job).orElse(null);
    ProgramOutput result = path == null ? null : outputAt(path, job);
    if (result == null || !result.exists()) {
      return Optional.empty();
    }
    try {
      result.requireReplaceable(allRead(job));
      return Optional.of(
          "Hadoop never replaces an output folder. "
              + (hasOverwrite
                  ? "To replace "
                      + Printable.escape(Storage.shortName(result.path()))
                      + ", put --overwrite before the program"
                  : "Give another one, or move that one away with hdfs dfs -mv"));
    } catch (RunException refusal) {
      return Optional.of(String.valueOf(refusal.getMessage()));
    }
  }

  /** Returns the way out, if the failure is about a folder inside an input folder. */
  static Optional<String> adviceOnSubfolder(Configuration job, String failure) throws IOException {
    for (Path input :
        job.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false)
            ? List.<Path>of()
            : inputsOf(job)) {
      for (FileStatus entry : input.getFileSystem(job).listStatus(input)) {
        String name = entry.getPath().toUri().getPath();
        if (entry.isDirectory()
            && !Storage.isHidden(entry.getPath().getName())
            && Pattern.compile(Pattern.quote(name) + "(?![\\w./-])").matcher(failure).find()) {
          return Optional.of(
              "%s is a folder inside the input, and Hadoop reads only files there\nTo read it too, put -D %s=true before the program"
                  .formatted(
                      Printable.escape(Storage.shortName(entry.getPath())),
                      FileInputFormat.INPUT_DIR_RECURSIVE));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the first of its input paths that matches no file. */
  static Optional<Path> missingInputOf(Configuration job) throws IOException {
    for (Path pattern : JobFiles.inputPaths(job)) {
      if (ArrayUtils.isEmpty(pattern.getFileSystem(job).globStatus(pattern))) {
        return Optional.of(qualified(pattern, job));
      }
    }
    return Optional.empty();
  }

  private static Path qualified(Path path, Configuration job) throws IOException {
    return path.getFileSystem(job).makeQualified(path);
  }

  /** A link in an input folder may lead into the output folder. */
  private static List<Path> linksIn(Path input, Configuration job) throws IOException {
    if (!Storage.isLocal(input)) {
      return List.of();
    }
    int depth = job.getBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, false) ? Integer.MAX_VALUE : 1;
    try (Stream<java.nio.file.Path> entries =
        Files.walk(Storage.asFile(Storage.real(input)).toPath(), depth)) {
      return entries
          .filter(Files::isSymbolicLink)
          .map(link -> Storage.local(link.toFile()))
          .toList();
    }
  }

  private static List<Path> inputsOf(Configuration job) throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (Path pattern : JobFiles.inputPaths(job)) {
      for (FileStatus match :
          requireNonNullElse(pattern.getFileSystem(job).globStatus(pattern), new FileStatus[0])) {
        inputs.add(match.getPath());
      }
    }
    return inputs;
  }
}
