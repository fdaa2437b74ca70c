package dev.nline.internal.read;

import dev.nline.input.Cells;
import dev.nline.input.Line;
import dev.nline.internal.scan.LineScanner;
import java.util.Optional;

/** Gives mappers each line as it is. */
record WholeLines(LineScanner batch) implements LineParser {
  @Override
  public int parse(int from, int to) {
    return to;
  }

  @Override
  public Fault faultOf(int line, Line whole, boolean isFirst) {
    throw new IllegalStateException("an ordinary line has no structure that could be wrong");
  }

  @Override
  public byte[] bytes(int line) {
    return batch.bytes();
  }

  @Override
  public int start(int line) {
    return batch.start(line);
  }

  @Override
  public int end(int line) {
    return batch.end(line);
  }

  @Override
  public Optional<Cells> cells(int line) {
    return Optional.empty();
  }
}
