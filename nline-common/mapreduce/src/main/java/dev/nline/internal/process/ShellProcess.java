package dev.nline.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.hadoop.util.Daemon;
import org.apache.hadoop.util.Progressable;

/** A running {@code sh -c}. Closing it ends whatever is left of it, unless it has succeeded. */
public final class ShellProcess implements Closeable {
  /**
   * Reads the command from the first line of its input. As an argument, the JDK would spell it in
   * the locale's charset, which in a container is often ASCII. Ctrl-C reaches this shell too, so a
   * command that catches it and exits with 0 has still failed. Its own remarks, such as
   * "Terminated", are dropped.
   */
  private static final String WRAPPER =
      "trap 'exit 130' HUP INT QUIT TERM; exec 9>&2 2>/dev/null;  nline_nl='\n'; IFS= read -r nline_script; eval \"$nline_script\"";

  private static final int KEPT_ERROR_LINES = 10;
  private static final int ERROR_LINE_BYTES = 2000;
  private static final long WATCH_MILLIS = 100;
  private static final int KILLED = 143;

  /** Time to pass on the last errors of a command that is done. A child may keep that stream. */
  private static final long LAST_ERRORS_MILLIS = 500;

  /** Each command needs three helpers, and most commands are short. So threads are used again. */
  private static final ExecutorService HELPERS = Executors.newCachedThreadPool(Daemon::new);

  private final ProcessFamily family;
  private final Process process;
  private final String place;
  private final OutputStream input;
  private final Future<?> output;
  private final Future<?> errors;
  private final Future<?> watch;
  private final Deque<String> lastErrors = new ConcurrentLinkedDeque<>();
  private boolean takesInput = true;
  private boolean hasSucceeded;
  private volatile boolean hasTimedOut;
  private volatile boolean wasKilled;

  /**
   * Starts the command. Its standard output goes to {@code out}, and its errors to ours, after
   * {@code place}.
   */
  public ShellProcess(
      String command,
      Map<String, String> environment,
      OutputStream out,
      String place,
      Optional<Duration> timeout,
      Progressable task)
      throws IOException {
    this.place = place;
    // The JDK closes the output when the shell exits, unless a reader holds it, and a background
    // process may still be writing then. The wrapper waits for its line, so there is time.
    family = new ProcessFamily(new ProcessBuilder("sh", "-c", WRAPPER));
    process = family.head();
    input = process.getOutputStream();
    Thread owner = Thread.currentThread();
    Semaphore outputHeld = new Semaphore(0);
    output = HELPERS.submit(() -> copyOutput(out, outputHeld));
    errors = HELPERS.submit(this::copyErrors);
    watch = HELPERS.submit(() -> watch(owner, timeout, task));
    outputHeld.acquireUninterruptibly();
    StringBuilder script = new StringBuilder();
    // The launcher may have changed the locale for the JVM's sake.
    String usersLocale = System.getProperty("nline.users.LC_ALL");
    if (usersLocale != null) {
      script.append(
          usersLocale.isEmpty() ? "unset LC_ALL; " : "LC_ALL=" + quote(usersLocale) + "; ");
    }
    environment.forEach(
        (name, value) -> script.append("export " + name + "=" + quote(value) + "; "));
    byte[] line =
        script.append("(exec sh -c " + quote(command) + " 2>&9 9>&-)\n").toString().getBytes(UTF_8);
    send(line, 0, line.length);
    input.flush();
  }

  private static String quote(String text) {
    return "'" + text.replace("'", "'\\''").replace("\n", "'\"$nline_nl\"'") + "'";
  }

  /** Writes to the command's standard input. The command is free to stop reading it. */
  public void send(byte[] bytes, int start, int end) {
    try {
      if (takesInput) {
        input.write(bytes, start, end - start);
      }
    } catch (IOException closedByCommand) {
      takesInput = false;
    }
  }

  /** Ends the command's input, waits for all its output, and returns its exit status. */
  public int finish() throws IOException, InterruptedException {
    closeInput();
    try {
      await(output);
      hasSucceeded = process.waitFor() == 0 && !wasKilled;
      if (hasSucceeded) {
        watch.cancel(true);
        errors.get(LAST_ERRORS_MILLIS, TimeUnit.MILLISECONDS);
      } else {
        await(errors);
      }
    } catch (TimeoutException keptByAChild) {
      // Its errors are still shown, but they are no part of the result.
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException io ? io : new IOException(e.getCause());
    }
    return hasSucceeded || process.exitValue() != 0 ? process.exitValue() : KILLED;
  }

  public boolean hasTimedOut() {
    return hasTimedOut;
  }

  /** A process that could not be found and killed may hold the stream open for ever. */
  private void await(Future<?> copy) throws ExecutionException, InterruptedException {
    while (!copy.isDone() && !watch.isDone()) {
      try {
        copy.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        // Look at the watch again.
      }
    }
    try {
      copy.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      copy.cancel(true);
    }
  }

  /** Returns the end of its standard error, each line after a line feed, fit to print. */
  public String lastErrors() {
    return lastErrors.stream().map(line -> "\n| " + line).collect(Collectors.joining());
  }

  @Override
  public void close() {
    watch.cancel(true);
    if (!hasSucceeded) {
      family.kill();
    }
    closeInput();
  }

  private boolean copyOutput(OutputStream out, Semaphore held) throws IOException {
    InputStream in = process.getInputStream();
    synchronized (in) {
      held.release();
      try (in) {
        in.transferTo(out);
        return true;
      } catch (IOException e) {
        family.kill();
        throw e;
      }
    }
  }

  private boolean copyErrors() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try (InputStream in = process.getErrorStream()) {
      for (int next; (next = in.read()) >= 0; ) {
        if (next != '\n') {
          line.write(next);
        }
        if (next == '\n' || line.size() == ERROR_LINE_BYTES) {
          showError(line);
        }
      }
    }
    if (line.size() > 0) {
      showError(line);
    }
    return true;
  }

  private void showError(ByteArrayOutputStream line) {
    String text = Printable.escape(line.toString(UTF_8));
    line.reset();
    byte[] shown = (place + ": " + text + "\n").getBytes(UTF_8);
    System.err.write(shown, 0, shown.length);
    lastErrors.add(text);
    if (lastErrors.size() > KEPT_ERROR_LINES) {
      lastErrors.remove();
    }
  }

  /**
   * Ends the command's processes after an interrupt, which a write to a full pipe does not hear, at
   * the timeout, and once the shell has failed. Until then it tells Hadoop that a silent task is
   * alive.
   */
  private boolean watch(Thread owner, Optional<Duration> timeout, Progressable task)
      throws InterruptedException {
    long start = System.nanoTime();
    while (!owner.isInterrupted()
        && !hasTimedOut
        && (process.isAlive() || process.exitValue() == 0)) {
      task.progress();
      Thread.sleep(WATCH_MILLIS);
      hasTimedOut = timeout.isPresent() && System.nanoTime() - start > timeout.get().toNanos();
    }
    wasKilled = true;
    family.kill();
    return true;
  }

  private void closeInput() {
    try {
      input.close();
    } catch (IOException closedByCommand) {
      takesInput = false;
    }
  }
}
