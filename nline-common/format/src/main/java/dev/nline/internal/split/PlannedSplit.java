package dev.nline.internal.split;

import static java.util.Objects.requireNonNull;

import dev.nline.input.InputSettings;
import dev.nline.input.LineSplit;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link LineSplit}. */
public final class PlannedSplit extends LineSplit {
  /** Input order for labels, and for the names of part files, also past five digits. */
  public static final Comparator<String> NAME_ORDER =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private static final int ONLY_INPUT = -1;

  private int index;
  private int input = ONLY_INPUT;
  private boolean showsPlainCopy;

  private @Nullable LineRules rules;
  private List<Piece> parts = List.of();
  private List<String> hosts = List.of();

  // These stay in the JVM that set them.
  private @Nullable PlanFacts facts;
  private volatile @Nullable Closeable reader;
  private long submittedLength;

  /** For Hadoop, which calls {@link #readFields} next. */
  public PlannedSplit() {}

  public PlannedSplit(
      int index,
      LineRules rules,
      List<Piece> parts,
      List<String> hosts,
      @Nullable PlanFacts facts) {
    this.index = index;
    this.rules = rules;
    this.parts = parts;
    this.hosts = hosts;
    this.facts = facts;
  }

  /** Returns the planned split that a task's split is, or holds. */
  public static Optional<PlannedSplit> within(@Nullable Object split) {
    return split != null && TaggedSplits.untagged(split) instanceof PlannedSplit planned
        ? Optional.of(planned)
        : Optional.empty();
  }

  public List<Piece> parts() {
    return parts;
  }

  public Piece first() {
    return parts.get(0);
  }

  /**
   * Makes it seem this long while it is submitted. Hadoop numbers tasks by their splits' lengths.
   */
  public void submitAs(long length) {
    submittedLength = length;
  }

  public LineRules rules() {
    return requireNonNull(rules, "the split has not been read yet");
  }

  /** Returns what is known of its whole plan. Only the JVM that planned it knows that. */
  Optional<PlanFacts> facts() {
    return Optional.ofNullable(facts);
  }

  /** Gives it its place among the splits of all of a job's inputs. */
  public void renumber(int index) {
    this.index = index;
    input = ONLY_INPUT;
  }

  /** Says which of several inputs it belongs to. Each is planned alone, and so has a split 0. */
  public void setInput(int input) {
    this.input = input;
  }

  /** Makes its path that of its plain text, for a reader that does not decode. */
  public void showPlainCopy() {
    showsPlainCopy = true;
  }

  /** Returns its number in the names of files. Names sort in input order, and no two are equal. */
  public String label() {
    return input == ONLY_INPUT ? fiveDigits(index) : fiveDigits(input) + "-" + fiveDigits(index);
  }

  /** Returns the reader that has it open. Hadoop's wrappers pass a task's split on unchanged. */
  public @Nullable Closeable reader() {
    return reader;
  }

  public void setReader(Closeable reader) {
    this.reader = reader;
  }

  @Override
  public int index() {
    return index;
  }

  @Override
  public String fileName() {
    return only().file().name();
  }

  @Override
  public long firstLine() {
    return parts.get(0).firstLine();
  }

  @Override
  public long firstPosition() {
    return parts.get(0).firstPosition();
  }

  @Override
  public long lines() {
    return sum(Piece::lines);
  }

  @Override
  public long offset() {
    return parts.get(0).start().offset();
  }

  @Override
  public long bytes() {
    return sum(Piece::bytes);
  }

  @Override
  public List<LineSplit> pieces() {
    return parts.stream()
        .<LineSplit>map(part -> new PlannedSplit(index, rules(), List.of(part), hosts, facts))
        .toList();
  }

  @Override
  public Path getPath() {
    return (showsPlainCopy ? only().text() : only().file()).path();
  }

  @Override
  public long getStart() {
    return Math.max(0, offset() - lineEndBytes());
  }

  @Override
  public long getLength() {
    // Spark drops a split of length 0.
    return Math.max(
        Math.max(1, submittedLength), offset() == 0 ? bytes() - lineEndBytes() : bytes());
  }

  @Override
  public String[] getLocations() {
    return hosts.toArray(String[]::new);
  }

  @Override
  public String toString() {
    return place() + "+" + lines();
  }

  /** Returns {@code FILE:LINE} of its first line, fit to print. */
  public String place() {
    return Printable.escape(first().file().name()) + ":" + firstLine();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeInt(index);
    out.writeInt(input);
    out.writeBoolean(showsPlainCopy);

    rules().write(out);
    WritableUtils.writeStringArray(out, getLocations());
    out.writeInt(parts.size());
    for (Piece part : parts) {
      part.write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    index = in.readInt();
    input = in.readInt();
    showsPlainCopy = in.readBoolean();

    rules = LineRules.read(in);
    hosts = List.of(WritableUtils.readStringArray(in));
    parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(Piece.read(in));
    }
  }

  public static String fiveDigits(int number) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, 5 - digits.length())) + digits;
  }

  /** Hadoop itself asks for the path before it makes the reader. A mapper asks afterwards. */
  private Piece only() {
    if (parts.size() > 1 && reader != null) {
      throw new IllegalStateException(
          "this split has many files: ask Line.file(), or set -D "
              + InputSettings.PACK_FILES
              + "=false");
    }
    return first();
  }

  private int lineEndBytes() {
    return rules().ends().lookBehind();
  }

  private long sum(ToLongFunction<Piece> measure) {
    long sum = 0;
    for (Piece part : parts) {
      sum += measure.applyAsLong(part);
    }
    return sum;
  }
}
