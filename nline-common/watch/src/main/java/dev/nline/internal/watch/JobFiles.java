package dev.nline.internal.watch;

import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/** Finds the files that a job reads in its settings. */
public final class JobFiles {
  /** The settings that list the files and archives that a job sends to its tasks. */
  public static final List<String> SIDE_FILES =
      List.of(MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES, "tmpfiles", "tmparchives");

  private JobFiles() {}

  /** Returns a job's input paths, also those that were added with {@link MultipleInputs}. */
  public static List<Path> inputPaths(Configuration conf) {
    Stream<Path> tagged =
        Stream.of(conf.getTrimmedStrings(MultipleInputs.DIR_FORMATS))
            .map(entry -> new Path(entry.split(";", -1)[0]));
    return Stream.concat(
            Stream.of(FileInputFormat.getInputPaths(new JobContextImpl(conf, null))), tagged)
        .toList();
  }
}
