package dev.nline.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.feed.LineFeed;
import dev.nline.internal.feed.LinesSent;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.process.HeaderDropper;
import dev.nline.internal.process.ShellProcess;
import dev.nline.internal.read.CsvRecords;
import dev.nline.internal.split.CsvLayout;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.BadLineException;
import dev.nline.text.Printable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A mapper that runs a shell command once for its split, in a job with no reducers. The lines go to
 * the command's standard input, and its standard output is the split's part file. Any exit status
 * but 0 fails the task. Of a CSV file, it gets the header before the records, unless it gets only
 * one column.
 *
 * <p>The command finds {@code NLINE_SPLIT}, {@code NLINE_FILE} and {@code NLINE_FIRST_LINE} in its
 * environment.
 */
@NoSharedState
public final class CommandMapper extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
  private static final String TIMEOUT = "nline.pipe.timeout.millis";
  private static final String OUTPUT_HEADER = "nline.pipe.output.header";
  private static final TextSetting COMMAND = new TextSetting("nline.pipe.command");

  /** Makes the mapper. Hadoop calls this. */
  public CommandMapper() {}

  /** Makes a job run {@code sh -c command} for each split. */
  public static void setCommand(Job job, String command) {
    COMMAND.set(job, command);
    job.setMapperClass(CommandMapper.class);
    job.setNumReduceTasks(0);
    // The mapper writes the part file itself, so Hadoop must not make one.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    // A command may have side effects, so it must never run twice at once.
    job.setMapSpeculativeExecution(false);
    // To a shell, a CR inside a line is text.
    job.getConfiguration().setBoolean(InputSettings.CR_ENDS_LINE, false);
  }

  /** Says that the command prints a header first. Only that of the first split is kept. */
  public static void setOutputHeader(Job job) {
    job.getConfiguration().setBoolean(OUTPUT_HEADER, true);
  }

  /** Ends a command that takes longer than this, and fails its task. */
  public static void setTimeout(Job job, Duration timeout) {
    job.getConfiguration().setLong(TIMEOUT, timeout.toMillis());
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    PlannedSplit split =
        PlannedSplit.within(context.getInputSplit())
            .orElseThrow(
                () -> new IllegalStateException("a CommandMapper needs ExactNLineInputFormat"));
    Map<String, String> environment =
        Map.of(
            "NLINE_SPLIT",
            Integer.toString(split.index()),
            "NLINE_FILE",
            split.fileName(),
            "NLINE_FIRST_LINE",
            Long.toString(split.firstLine()));
    String delimiter = split.rules().delimiter();
    byte[] lineEnd = (delimiter.isEmpty() ? "\n" : delimiter).getBytes(UTF_8);
    Optional<Duration> timeout =
        Optional.ofNullable(context.getConfiguration().get(TIMEOUT))
            .map(Long::valueOf)
            .map(Duration::ofMillis);
    String place = Printable.escape(split.first().file().name()) + ":" + split.firstLine();
    LinesSent sent = new LinesSent();
    boolean dropsHeader =
        split.index() > 0 && context.getConfiguration().getBoolean(OUTPUT_HEADER, false);
    CsvLayout csv = split.first().csv();
    boolean sendsCells = csv != null && csv.column() != CsvLayout.NONE;
    Optional<byte[]> header =
        sendsCells ? Optional.empty() : header(split, context.getConfiguration());
    try (OutputStream out = createPartFile(split, context);
        ShellProcess process =
            new ShellProcess(
                COMMAND.get(context).orElseThrow(),
                environment,
                dropsHeader
                    ? new HeaderDropper(countingRows(out, context))
                    : countingRows(out, context),
                place,
                timeout,
                context)) {
      header.ifPresent(
          row -> {
            process.send(row, 0, row.length);
            process.send(lineEnd, 0, lineEnd.length);
          });
      new LineFeed(context)
          .forEach(
              line -> {
                if (sendsCells && split.lines() > 1 && line.toString().contains("\n")) {
                  throw new BadLineException(
                      "a cell of several lines, which the command would take for several cells (use -n 1)");
                }
                sent.add(line);
                process.send(line.bytes(), line.start(), line.end());
                process.send(lineEnd, 0, lineEnd.length);
              });
      int status = process.finish();
      if (status != 0) {
        String cause =
            process.hasTimedOut()
                ? "timed out after "
                    + BigDecimal.valueOf(timeout.orElseThrow().toMillis(), 3)
                        .stripTrailingZeros()
                        .toPlainString()
                    + " s"
                : "exited with status " + status;
        throw new RunException(sent.describe(split, "the command " + cause) + process.lastErrors());
      }
    }
  }

  private static Optional<byte[]> header(PlannedSplit split, Configuration conf)
      throws IOException {
    if (split.parts().size() > 1 && split.first().csv() != null) {
      throw new InputException(
          "a command can get only one header\nSet -D " + InputSettings.PACK_FILES + "=false");
    }
    return CsvRecords.header(split.first(), conf);
  }

  /** The file has its split's number, since a resumed run has fewer tasks than splits. */
  private static OutputStream createPartFile(PlannedSplit split, Context context)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    CompressionCodec codec =
        FileOutputFormat.getCompressOutput(context)
            ? ReflectionUtils.newInstance(
                FileOutputFormat.getOutputCompressorClass(context, GzipCodec.class), conf)
            : null;
    String name =
        conf.get("mapreduce.output.basename", "part")
            + "-m-"
            + split.label()
            + (codec == null ? "" : codec.getDefaultExtension());
    Path part = new Path(FileOutputFormat.getWorkOutputPath(context), name);
    OutputStream out = Storage.of(part, conf).create(part, false);
    return codec == null ? out : codec.createOutputStream(out);
  }

  private static OutputStream countingRows(OutputStream part, Context context) {
    Counter rows = context.getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
    return new FilterOutputStream(part) {
      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {
        part.write(bytes, start, length);
        int lineFeeds = 0;
        for (int at = start; at < start + length; at++) {
          lineFeeds += bytes[at] == '\n' ? 1 : 0;
        }
        rows.increment(lineFeeds);
      }
    };
  }
}
