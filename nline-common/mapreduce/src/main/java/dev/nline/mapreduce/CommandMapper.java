package dev.nline.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.internal.csv.CsvHeader;
import dev.nline.internal.csv.CsvLayout;
import dev.nline.internal.feed.LineFeed;
import dev.nline.internal.feed.LinesSent;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.process.CommandFiles;
import dev.nline.internal.process.HeaderCutter;
import dev.nline.internal.process.ProcessFamily;
import dev.nline.internal.process.ShellProcess;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.BadLineException;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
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
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * A mapper that runs a shell command once for its split, in a job with no reducers. The lines go to
 * the command's standard input, and its standard output is the split's part file. Any exit status
 * but 0 fails the task.
 *
 * <p>A driver sets it up like this:
 *
 * <pre>{@code
 * job.setInputFormatClass(ExactNLineInputFormat.class); // a LineJob has done this already
 * CommandMapper.setCommand(job, "tr a-z A-Z");
 * CommandMapper.setTimeout(job, Duration.ofMinutes(5));
 * }</pre>
 *
 * <p>If the input is a CSV file, the command gets the header before the records, unless the job
 * reads only one column. If all lines of a split are set aside as bad lines, no command is started.
 *
 * <p>Three environment variables tell the command about its split: {@code NLINE_SPLIT} is the
 * split's number, from 0, {@code NLINE_FILE} is its file, and {@code NLINE_FIRST_LINE} is the
 * number of its first line.
 */
@NoSharedState
public final class CommandMapper extends Mapper<LongWritable, Text, NullWritable, NullWritable> {
  private static final String TIMEOUT = "nline.pipe.timeout.millis";

  private static final TextSetting COMMAND = new TextSetting(CommandFiles.COMMAND);

  /** Makes the mapper. Hadoop calls this. */
  public CommandMapper() {}

  /** Makes a job run {@code sh -c command} for each split. */
  public static void setCommand(Job job, String command) {
    ProcessFamily.requireSupport();
    COMMAND.set(job, command);
    job.setMapperClass(CommandMapper.class);
    job.setNumReduceTasks(0);
    // The mapper writes the part file itself, so Hadoop must not make one.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    // A command may have side effects, so it must never run twice at once.
    job.setMapSpeculativeExecution(false);
    // Shell commands do not end a line at a carriage return (CR), so the job must not either.
    job.getConfiguration().setBoolean(InputSettings.CR_ENDS_LINE, false);
  }

  /**
   * Says that the first row which the command prints is a header. The result then has that header
   * only once, and a {@code LineJob} fails if two splits print different headers. A plain driver
   * does not compare the headers: the first row is just left out of every part file except the
   * first.
   */
  public static void setOutputHeader(Job job) {
    job.getConfiguration().setBoolean(CommandFiles.OUTPUT_HEADER, true);
  }

  /**
   * Sets how long the command may run for one split. After that it is killed, and its task fails.
   */
  public static void setTimeout(Job job, Duration timeout) {
    job.getConfiguration().setLong(TIMEOUT, timeout.toMillis());
  }

  @Override
  public void run(Context context) throws IOException, InterruptedException {
    PlannedSplit split =
        PlannedSplit.within(context.getInputSplit())
            .orElseThrow(
                () -> new IllegalStateException("a CommandMapper needs ExactNLineInputFormat"));
    Configuration conf = context.getConfiguration();
    Path folder = FileOutputFormat.getWorkOutputPath(context);
    ByteArrayOutputStream printedHeader = new ByteArrayOutputStream();
    try (OutputStream part =
            countingRows(new CommandFiles(conf).createPart(folder, split), context);
        Call call =
            new Call(
                split,
                context,
                split.index() > 0 && conf.getBoolean(CommandFiles.OUTPUT_HEADER, false)
                    ? new HeaderCutter(printedHeader, part, conf)
                    : part)) {
      new LineFeed(context).forEach(call::send);
      call.finish();
    }
    if (printedHeader.size() > 0) {
      Path file = new Path(folder, CommandFiles.headerName(split));
      try (OutputStream out = Storage.of(file, conf).create(file)) {
        printedHeader.writeTo(out);
      }
    }
  }

  /**
   * One run of the command, for one split. The process starts only when the first line is sent, so
   * the command never runs on empty input.
   */
  private static final class Call implements Closeable {
    private final PlannedSplit split;
    private final Context context;
    private final OutputStream out;
    private final byte[] lineEnd;
    private final Optional<Duration> timeout;
    private final boolean sendsCells;
    private final boolean mayGetSeveral;
    private final LinesSent sent = new LinesSent();
    private @Nullable ShellProcess process;

    Call(PlannedSplit split, Context context, OutputStream out) throws InputException {
      this.split = split;
      this.context = context;
      this.out = out;
      Configuration conf = context.getConfiguration();
      String delimiter = split.rules().delimiter();
      lineEnd = (delimiter.isEmpty() ? "\n" : delimiter).getBytes(UTF_8);
      timeout = Optional.ofNullable(conf.get(TIMEOUT)).map(Long::valueOf).map(Duration::ofMillis);
      CsvLayout csv = CsvLayout.of(split.first());
      sendsCells = csv != null && csv.column() != CsvLayout.NONE;
      mayGetSeveral = Settings.linesPerSplit(conf).orElse(Long.MAX_VALUE) > 1;
    }

    void send(Line line) throws IOException {
      if (sendsCells && mayGetSeveral && line.toString().contains("\n")) {
        throw new BadLineException(
            "a cell of several lines, which the command would take for several cells (use -n 1)");
      }
      ShellProcess command = process == null ? start() : process;
      sent.add(line);
      command.send(line.bytes(), line.start(), line.end());
      command.send(lineEnd, 0, lineEnd.length);
    }

    private ShellProcess start() throws IOException {
      byte[] header = sendsCells ? null : header(split, context.getConfiguration()).orElse(null);
      Map<String, String> environment =
          Map.of(
              "NLINE_SPLIT", Integer.toString(split.index()),
              "NLINE_FILE", split.fileName(),
              "NLINE_FIRST_LINE", Long.toString(split.firstLine()));
      process =
          new ShellProcess(
              COMMAND.get(context).orElseThrow(),
              environment,
              out,
              split.place(),
              timeout,
              context);
      if (header != null) {
        process.send(header, 0, header.length);
        process.send(lineEnd, 0, lineEnd.length);
      }
      return process;
    }

    void finish() throws IOException, InterruptedException {
      int status = process == null ? 0 : process.finish();
      if (process != null && status != 0) {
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

    @Override
    public void close() {
      if (process != null) {
        process.close();
      }
    }
  }

  private static Optional<byte[]> header(PlannedSplit split, Configuration conf)
      throws IOException {
    if (split.parts().size() > 1 && CsvLayout.of(split.first()) != null) {
      throw new InputException(
          "a command can get only one header\nSet -D " + InputSettings.PACK_FILES + "=false");
    }
    return CsvHeader.bytesOf(split.first(), conf);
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
