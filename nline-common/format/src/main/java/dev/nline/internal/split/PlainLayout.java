package dev.nline.internal.split;

import dev.nline.input.InputSettings;
import dev.nline.internal.scan.LineEnds;
import dev.nline.internal.scan.LineTooLongException;
import dev.nline.text.NumberStyle;
import dev.nline.text.Printable;
import java.io.DataOutput;
import java.util.Optional;

/** The layout of a file of ordinary lines: the job's settings say all that there is to know. */
public enum PlainLayout implements FileLayout {
  INSTANCE;

  @Override
  public Checkpoint data() {
    return Checkpoint.START;
  }

  @Override
  public Optional<LineEnds> ends() {
    return Optional.empty();
  }

  @Override
  public NumberStyle numberStyle(NumberStyle ofJob) {
    return ofJob;
  }

  @Override
  public String whyTooLong(LineTooLongException e, int maxLineBytes) {
    return "a line of more than %s: %s\nTo allow it, raise -D %s"
        .formatted(
            Printable.count(maxLineBytes, "byte"),
            Printable.quote(e.beginning()),
            InputSettings.MAX_LINE_BYTES);
  }

  @Override
  public Optional<String> adviceOnHeader(long lineNumber) {
    return Optional.of("add -D " + InputSettings.SKIP_LINES + "=" + lineNumber);
  }

  @Override
  public void write(DataOutput out) {}

  @Override
  public boolean isPlain() {
    return true;
  }
}
