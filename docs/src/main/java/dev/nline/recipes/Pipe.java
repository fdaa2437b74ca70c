package dev.nline.recipes;

import dev.nline.cli.LineJob;
import dev.nline.cli.UsageException;
import dev.nline.mapreduce.CommandMapper;
import dev.nline.mapreduce.MapOnly;
import java.time.Duration;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Any command as the mapper. Each split's lines go to its standard input. */
@Command(name = "pipe", description = "Runs a shell command on each split.")
@MapOnly(linesPerSplit = "1")
public final class Pipe extends LineJob {
  @Option(
      names = "--command",
      paramLabel = "CMD",
      required = true,
      description = "What sh -c runs for each split.")
  private String command = "";

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "End a command that takes longer. It has then failed.")
  private @Nullable Double timeout;

  @Option(
      names = "--output-header",
      description = "The command prints a header line. Keep it once.")
  private boolean outputHeader;

  public static void main(String[] args) {
    new Pipe().runAndExit(args);
  }

  @Override
  protected void define(Job job) {
    CommandMapper.setCommand(job, command);
    if (outputHeader) {
      CommandMapper.setOutputHeader(job);
    }
    if (timeout != null) {
      if (!(timeout >= 0.001 && timeout <= 1e9)) {
        throw new UsageException("--timeout must be a number of seconds above 0");
      }
      CommandMapper.setTimeout(job, Duration.ofMillis(Math.round(1000 * timeout)));
    }
    job.getConfiguration().setBoolean(KEEP_FINISHED_SPLITS, true);
  }
}
