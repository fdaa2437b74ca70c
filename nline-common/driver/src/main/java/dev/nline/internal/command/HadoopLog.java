package dev.nline.internal.command;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.task.OwnClasses;
import dev.nline.text.Printable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.lib.jobcontrol.ControlledJob;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.spi.LoggingEvent;

/** Hadoop's log, which is silent unless the user asks for it. */
public final class HadoopLog {
  private HadoopLog() {}

  public static void silence() {
    Logger.getRootLogger().removeAllAppenders();
    Logger.getRootLogger().addAppender(new org.apache.log4j.varia.NullAppender());
    Logger.getRootLogger().setLevel(Level.OFF);
  }

  /**
   * With no settings, log4j prints only that it has none, and a job seems to fail for no reason.
   */
  public static void showFailuresIfUnset() {
    if (!Logger.getRootLogger().getAllAppenders().hasMoreElements()) {
      show();
      Logger.getRootLogger().setLevel(Level.ERROR);
      Logger.getLogger("dev.nline").setLevel(Level.WARN);
      Logger.getLogger(LocalJobRunner.class).setLevel(Level.WARN);
    }
  }

  /** Shows all of the log, or else only what these classes of a program write to it. */
  public static void show(boolean all, List<String> classes) {
    show();
    if (!all) {
      Logger.getRootLogger().setLevel(Level.OFF);
      classes.stream()
          .filter(OwnClasses::isOwn)
          .forEach(name -> Logger.getLogger(name).setLevel(Level.INFO));
    }
  }

  /** {@code JobControl} tells only its log why a job could not be submitted. */
  public static void onRefusedJob(Consumer<Throwable> listener) {
    Logger log = Logger.getLogger(ControlledJob.class);
    log.setLevel(Level.INFO);
    log.setAdditivity(false);
    log.addAppender(
        new org.apache.log4j.varia.NullAppender() {
          @Override
          public synchronized void doAppend(LoggingEvent event) {
            if (event.getThrowableInformation() != null) {
              listener.accept(event.getThrowableInformation().getThrowable());
            }
          }
        });
  }

  /** Hadoop's messages quote the input, which may hold control codes. */
  private static final class PrintableLayout extends PatternLayout {
    PrintableLayout() {
      super("%d{HH:mm:ss.SSS} %-5p %c{1}: %m%n");
    }

    @Override
    public String format(LoggingEvent event) {
      String[] trace = requireNonNullElse(event.getThrowableStrRep(), new String[0]);
      return Stream.concat(super.format(event).lines(), Stream.of(trace))
          .map(line -> Printable.escape(line) + System.lineSeparator())
          .collect(Collectors.joining());
    }

    @Override
    public boolean ignoresThrowable() {
      return false;
    }
  }

  static void show() {
    PatternLayout layout = new PrintableLayout();
    Logger.getRootLogger().removeAllAppenders();
    Logger.getRootLogger().addAppender(new ConsoleAppender(layout, ConsoleAppender.SYSTEM_ERR));
    Logger.getRootLogger().setLevel(Level.INFO);
  }
}
