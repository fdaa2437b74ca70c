package dev.nline.internal.command;

import dev.nline.internal.job.Cleanup;
import dev.nline.internal.job.Interruption;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.internal.task.Explanation;
import java.io.IOException;
import java.util.Set;
import picocli.CommandLine;

/** Runs a command of the launcher, cleans up after it, tells of its failure, and ends the JVM. */
public final class CommandFrame {
  /** The command's own work. */
  public interface Work {
    /** Returns the exit status. */
    int run(Cleanup cleanup) throws IOException, InterruptedException;
  }

  private final CommandLine commandLine;
  private final Console console;

  /**
   * Takes the object with the command's options. All words after the first that is no option are
   * arguments.
   */
  public CommandFrame(Object options, Console console) {
    commandLine =
        new CommandLine(options)
            .setStopAtPositional(true)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(100);
    this.console = console;
  }

  public Set<String> optionNames() {
    return commandLine.getCommandSpec().optionsMap().keySet();
  }

  public void runAndExit(String[] args, Work work) {
    HadoopLog.silence();
    int status;
    try (Interruption unused = new Interruption()) {
      status = run(args, work);
    }
    System.exit(status);
  }

  private int run(String[] args, Work work) {
    String name = commandLine.getCommandName();
    boolean isVerbose = false;
    try (Cleanup cleanup = new Cleanup()) {
      isVerbose = commandLine.parseArgs(args).hasMatchedOption("--verbose");
      if (commandLine.isUsageHelpRequested()) {
        console.print(commandLine.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return 0;
      }
      return work.run(cleanup);
    } catch (CommandLine.ParameterException | WrongUsageException e) {
      return console.complainOfUsage(name, String.valueOf(e.getMessage()));
    } catch (IOException | InterruptedException | RuntimeException e) {
      if (!Interruption.hasHappened()) { // else the JVM ends anyway, with a status of its own
        if (isVerbose) {
          console.showStackTrace(e);
        }
        console.complain(name, Explanation.of(e));
      }
      return 1;
    }
  }
}
