package dev.nline.internal.watch;

import dev.nline.internal.files.Storage;
import dev.nline.internal.task.JobClasses;
import dev.nline.text.Printable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Finds a job that reads as SequenceFiles the text that an earlier job has written. */
final class WrongHandover {
  private WrongHandover() {}

  /**
   * Takes the settings of a job that has failed. Returns lines that name both jobs, and the fix.
   */
  static Optional<String> of(Configuration failed, List<JobRecord> earlier) throws IOException {
    List<Class<?>> formats = JobClasses.inputFormats(failed).toList();
    if (formats.isEmpty()
        || !formats.stream()
            .allMatch(format -> format.getSimpleName().startsWith("SequenceFile"))) {
      return Optional.empty();
    }
    for (int index = earlier.size() - 1; index >= 0; index--) {
      JobRecord writer = earlier.get(index);
      String folder = writer.conf().get(FileOutputFormat.OUTDIR);
      if (folder != null && reads(failed, new Path(folder))) {
        String advice =
            "%s reads SequenceFiles, but %s has written text to %s\nGive job %d SequenceFileOutputFormat as its output format, or let job %d read text"
                .formatted(
                    JobRecord.heading(earlier.size(), failed),
                    writer.heading(index),
                    Printable.escape(Storage.shortName(new Path(folder))),
                    index + 1,
                    earlier.size() + 1);
        return Optional.of(advice)
            .filter(lines -> writer.outputFormat().endsWith(".TextOutputFormat"));
      }
    }
    return Optional.empty();
  }

  private static boolean reads(Configuration job, Path folder) throws IOException {
    for (Path input : JobFiles.inputPaths(job)) {
      if (Storage.isWithin(input, folder, job)) {
        return true;
      }
    }
    return false;
  }
}
