package dev.nline.internal.command;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.check.Inspector;
import dev.nline.internal.files.RunException;
import dev.nline.internal.job.Blocking;
import dev.nline.internal.job.Interruption;
import dev.nline.text.Printable;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A run's standard streams. */
public final class Console implements Inspector.Listener {
  private final InputStream in;
  private final OutputStream out;
  private final PrintWriter err;
  private final boolean isTerminal;
  private final List<String> remarks = new ArrayList<>();
  private String status = "";
  private boolean isQuiet;

  /**
   * Takes the three streams.
   *
   * @param in what {@code -} as an INPUT reads
   * @param out for what was asked for: the plan, a trace, the rows, or help
   * @param err for progress, the summary and errors
   * @param isTerminal whether a person is watching {@code err}
   */
  public Console(InputStream in, OutputStream out, PrintWriter err, boolean isTerminal) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.isTerminal = isTerminal;
  }

  /** The reader of standard output has gone, as {@code head} does. That is no failure. */
  private static final class ReaderGoneException extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Returns the streams of {@link System}. The launcher says whether one is a terminal. */
  @SuppressWarnings("SystemConsoleNull") // null means "no terminal" on JDK 17 and again on 25
  public static Console ofSystem() {
    String told = System.getProperty("nline.terminal");
    Charset charset = terminalCharset();
    return new Console(
        System.in,
        inCharset(checked(System.out), charset),
        new PrintWriter(checked(System.err), true, charset),
        told == null ? System.console() != null : Boolean.parseBoolean(told));
  }

  InputStream in() {
    return in;
  }

  boolean isTerminal() {
    return isTerminal;
  }

  /** Writes an error or a warning, with its later lines indented. */
  public void complain(String who, String message) {
    say(who + ": " + message.replace("\n", "\n  "));
  }

  /** Tells of wrong usage, and returns its exit status. */
  public int complainOfUsage(String who, String message) {
    complain(who, Printable.escape(message) + "\nSee the options with --help");
    return 2;
  }

  public void showStackTrace(Throwable failure) {
    ExceptionUtils.getStackTrace(failure).lines().map(Printable::escape).forEach(this::say);
  }

  public void beQuiet() {
    isQuiet = true;
  }

  /**
   * Writes a line of progress or of the summary, unless the user wants only errors and warnings.
   */
  @Override
  public void inform(String line) {
    if (!isQuiet) {
      say(line);
    }
  }

  @Override
  public void alert(String text) {
    say(text.replace("\n", "\n  "));
  }

  /** Writes a line to standard error. */
  public void say(String line) {
    showStatus("");
    err.println(line);
    err.flush();
  }

  /** On a terminal, replaces the last line. */
  void showStatus(String line) {
    if (isTerminal && !isQuiet && !line.equals(status)) {
      err.print("\r" + " ".repeat(status.length()) + "\r" + line);
      err.flush();
      status = line;
    }
  }

  /** Takes a line that is to follow the result or the error. */
  void remark(String line) {
    remarks.add(line);
  }

  void sayRemarks() {
    remarks.forEach(remark -> say("  " + remark));
  }

  /** A Windows console has a code page. Files and pipes always get UTF-8. */
  @SuppressWarnings("SystemConsoleNull")
  private static Charset terminalCharset() {
    // JDK 22 to 24 have a console also when the output is no terminal.
    boolean isSure = !System.getProperty("java.specification.version").matches("2[234]");
    java.io.Console terminal = isSure ? System.console() : null;
    try { // a jar for an older Java has no such method to call
      Charset own =
          terminal == null
              ? UTF_8
              : (Charset) java.io.Console.class.getMethod("charset").invoke(terminal);
      return own.equals(US_ASCII) ? UTF_8 : own;
    } catch (ReflectiveOperationException beforeJava17) {
      return UTF_8;
    }
  }

  /** Returns a stream that takes UTF-8. */
  @SuppressWarnings("deprecation") // Hadoop 3.3's Commons IO has no builder
  static OutputStream inCharset(OutputStream out, Charset charset) {
    return charset.equals(UTF_8)
        ? out
        : new org.apache.commons.io.output.WriterOutputStream(
            new OutputStreamWriter(out, charset), UTF_8);
  }

  /** Writes to standard output. */
  void print(Printer printer) throws IOException {
    try {
      OutputStream buffered =
          new BufferedOutputStream(
              new ProxyOutputStream(out) {
                @Override
                protected void beforeWrite(int bytes) {
                  Interruption.check();
                }
              },
              64 << 10);
      printer.print(buffered);
      buffered.flush();
    } catch (ReaderGoneException e) {
      // It has all that it wanted.
    }
  }

  public void print(String text) throws IOException {
    print(to -> to.write(text.getBytes(UTF_8)));
  }

  interface Printer {
    void print(OutputStream out) throws IOException;
  }

  /** Returns a stream that reports a failure, and whose stalled reader cannot hold up Ctrl-C. */
  private static OutputStream checked(PrintStream stream) {
    return new OutputStream() {
      @Override
      public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int start, int length) throws IOException {

        Blocking.call(
            () -> {
              stream.write(bytes, start, length);
              if (stream.checkError()) {
                throw isPipe()
                    ? new ReaderGoneException()
                    : new RunException("cannot write to standard output: is its disk full?");
              }
              return length;
            });
      }
    };
  }

  /**
   * Java has no type for a broken pipe, and its text differs by language. But only a pipe has no
   * position.
   */
  private static boolean isPipe() {
    try {
      return new FileOutputStream(FileDescriptor.out).getChannel().position() < 0;
    } catch (IOException cannotSeek) {
      return true;
    }
  }
}
