package dev.nline.cli;

import dev.nline.input.Plan;
import dev.nline.run.JobRun;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows how a run is going: a bar on a terminal, and elsewhere a line now and then. */
final class Progress implements JobRun.Listener, Closeable {
  private static final int WIDTH = 76;
  private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final PrintWriter err;
  private final boolean draws;
  private @Nullable ProgressBar bar;
  private long lastLogged = System.nanoTime();

  Progress(Console console, boolean mayDraw) {
    err = console.err();
    draws = console.isTerminal() && mayDraw;
    draw("counting lines...");
  }

  @Override
  public void planned(Plan plan) {
    draw("");
    int splits = plan.splits().size();
    Summary.hint(plan).ifPresent(err::println);
    if (draws) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(Printable.count(splits, "split"))
              .setInitialMax(100)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(100)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    }
  }

  @Override
  public void progressed(double fraction) {
    long percent = (long) (100 * fraction);
    if (bar != null) {
      bar.stepTo(Math.max(bar.getCurrent(), percent));
    } else if (System.nanoTime() - lastLogged > LOG_EVERY_NANOS) {
      lastLogged = System.nanoTime();
      err.println("running: " + percent + "%");
    }
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
    draw("");
  }

  /** Replaces the terminal's last line. */
  private void draw(String line) {
    if (draws) {
      err.print("\r" + line + "\u001b[K");
      err.flush();
    }
  }
}
