package dev.nline.internal.rerun;

import dev.nline.internal.files.Storage;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.watch.JobFiles;
import dev.nline.internal.way.CheckedJob;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What shows beforehand that a job must not be run again, or that this would prove nothing. */
final class Obstacles {
  private Obstacles() {}

  /** Throws for the first that it finds. One that no option removes comes first. */
  static void requireNone(CheckedJob job, boolean allowsEffects) throws IOException {
    Configuration conf = job.conf();
    if (conf.get(FileOutputFormat.OUTDIR) == null
        || job.record().outputFormat().matches(".*\\.(DB|\\w*Table)OutputFormat")) {
      throw new NotCheckedException("it has no output folder");
    }
    if (readsItsOutput(new Path(conf.get(FileOutputFormat.OUTDIR)), conf)) {
      throw new NotCheckedException(
          "its output folder lies inside its input, so it would now read its own result");
    }
    if (!job.record().lost().isEmpty()) {
      throw new NotCheckedException("some of its tasks have failed");
    }
    if (allowsEffects) {
      return;
    }
    if (JobClasses.runsCommand(conf)
        || conf.get("stream.map.streamprocessor") != null
        || conf.get("stream.reduce.streamprocessor") != null) {
      throw NotCheckedException.forEffects(
          "it runs a command, which could do anything a second time");
    }
    Optional<String> call = job.code().firstUnknownCall();
    if (call.isPresent()) {
      throw NotCheckedException.forEffects(
          "a task uses "
              + call.get()
              + ", and the kit does not know that this changes nothing outside the job");
    }
  }

  private static boolean readsItsOutput(Path output, Configuration conf) throws IOException {
    if (conf.get(FileInputFormat.PATHFILTER_CLASS) != null) {
      return false; // The job's filter may leave that folder out.
    }
    for (Path input : JobFiles.inputPaths(conf)) {
      if (Storage.isWithin(output, input, conf)) {
        return true;
      }
    }
    return false;
  }
}
