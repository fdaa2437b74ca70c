package dev.nline.input;

import dev.nline.internal.files.InputFile;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/** Uses an input format as an engine does, with no job around it. */
public final class Formats {
  private Formats() {}

  public static Job jobFor(java.nio.file.Path input, String... settings) throws IOException {
    Job job = Job.getInstance();
    FileInputFormat.setInputPaths(job, new Path("file", null, input.toString()));
    for (int i = 0; i < settings.length; i += 2) {
      job.getConfiguration().set(settings[i], settings[i + 1]);
    }
    return job;
  }

  public static InputFile inputFile(File file, long blockBytes) {
    return new InputFile(
        file.getName(),
        "file:" + file,
        file.length(),
        file.length(),
        file.lastModified(),
        blockBytes,
        false);
  }

  /** Returns each split's records as {@code offset:line}. */
  public static List<List<String>> records(InputFormat<LongWritable, Text> format, Job job)
      throws Exception {
    return records(format, format.getSplits(job), job);
  }

  public static List<List<String>> records(
      InputFormat<LongWritable, Text> format, List<InputSplit> splits, Job job) throws Exception {
    List<List<String>> all = new ArrayList<>();
    for (InputSplit split : splits) {
      TaskAttemptContext task =
          new TaskAttemptContextImpl(job.getConfiguration(), new TaskAttemptID());
      List<String> records = new ArrayList<>();
      try (RecordReader<LongWritable, Text> reader = format.createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          records.add(reader.getCurrentKey() + ":" + reader.getCurrentValue());
        }
      }
      all.add(records);
    }
    return all;
  }

  public static List<String> lines(List<List<String>> records) {
    return records.stream().flatMap(List::stream).map(record -> record.split(":", 2)[1]).toList();
  }

  public static String numbers(int count, String end) {
    return IntStream.rangeClosed(1, count).mapToObj(n -> n + end).collect(Collectors.joining());
  }
}
