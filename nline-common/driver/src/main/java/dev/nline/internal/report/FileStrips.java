package dev.nline.internal.report;

import static java.util.Objects.requireNonNull;

import dev.nline.input.LineSplit;
import dev.nline.internal.files.BlockMap;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.split.Plan;
import dev.nline.internal.split.PlannedFile;
import dev.nline.internal.split.PlannedSplit;
import dev.nline.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;

/** Draws each file as a strip that is cut into its splits, over a strip of its blocks. */
final class FileStrips {
  static final double WIDTH = 1000;

  private static final int MAX_FILES = 24;

  /** Past this many, neighbours share a piece, so that each piece can still be seen. */
  private static final int MAX_PIECES = 100;

  private static final double CHARACTER_WIDTH = 7;

  private final Html html;
  private final PlannedFile file;

  private FileStrips(Html html, PlannedFile file) {
    this.html = html;
    this.file = file;
  }

  static void draw(Plan plan, Html html) {
    html.add("<h2>Files</h2>");
    IdentityHashMap<InputFile, List<LineSplit>> pieces = new IdentityHashMap<>();
    List<PlannedFile> drawn = plan.files().stream().limit(MAX_FILES).toList();
    drawn.forEach(file -> pieces.put(file.file(), new ArrayList<>()));
    for (PlannedSplit split : plan.splits()) {
      List<LineSplit> ofSplit = split.pieces();
      for (int i = 0; i < ofSplit.size(); i++) {
        pieces.getOrDefault(split.parts().get(i).file(), new ArrayList<>()).add(ofSplit.get(i));
      }
    }
    for (PlannedFile file : drawn) {
      List<LineSplit> ofFile = requireNonNull(pieces.get(file.file()));
      ofFile.sort(Comparator.comparingLong(LineSplit::offset));
      new FileStrips(html, file).draw(ofFile);
    }
    int undrawn = plan.files().size() - MAX_FILES;
    if (undrawn > 0) {
      html.add(
          "<p class='note'>The table of splits has {}.</p>", Printable.count(undrawn, "more file"));
    }
  }

  private void draw(List<LineSplit> splits) {
    List<BlockMap.Block> blocks = file.blocks().blocks();
    int group = groupSize(splits.size());
    html.add(
        "<p class='file'><b>{}</b> <span class='note'>{}, {}, {}{}{}</span></p>",
        file.file().name(),
        Printable.count(file.lines(), "line"),
        Printable.size(file.textBytes()),
        Printable.count(splits.size(), "split"),
        group > 1 ? " (" + group + " to a piece)" : "",
        blocks.isEmpty() ? "" : ", over " + Printable.count(blocks.size(), "block"));
    html.add("<svg role='img' viewBox='0 0 {} {}'>", WIDTH, blocks.isEmpty() ? 30 : 50);
    html.add("<rect class='track' width='{}' height='30'/>", WIDTH);
    for (int i = 0; i < splits.size(); i += group) {
      drawSplits(splits.get(i), splits.get(Math.min(i + group, splits.size()) - 1), i / group);
    }
    int blockGroup = groupSize(blocks.size());
    for (int i = 0; i < blocks.size(); i += blockGroup) {
      int last = Math.min(i + blockGroup, blocks.size()) - 1;
      String label = range("block", i, last);
      String tip = i == last ? label + " on " + String.join(", ", blocks.get(i).hosts()) : label;
      piece("block", blocks.get(i).start(), blocks.get(last).end(), 33, 17, tip, List.of(label));
    }
    html.add("</svg>");
  }

  private void drawSplits(LineSplit first, LineSplit last, int piece) {
    long end = last.offset() + last.bytes();
    String label = range("split", first.index(), last.index());
    String lines =
        Printable.count(last.firstPosition() + last.lines() - first.firstPosition(), "line");
    String whole = label + ": " + lines + ", " + Printable.size(end - first.offset());
    boolean isOne = first.index() == last.index();
    String colour = "c" + (isOne ? first.index() : piece) % 2;
    List<String> labels =
        List.of(whole, label + ": " + lines, label, isOne ? "" + first.index() : label);
    piece(colour, first.offset(), end, 0, 30, whole, labels);
  }

  /** Draws a stretch of the file, with the first of the labels that fits in it. */
  private void piece(
      String style, long start, long end, int top, int height, String tip, List<String> labels) {
    double x = WIDTH * start / file.textBytes();
    double width = WIDTH * (end - start) / file.textBytes();
    html.add(
        "<rect class='{}' x='{}' y='{}' width='{}' height='{}'><title>{}</title></rect>",
        style,
        x,
        top,
        width,
        height,
        tip);
    labels.stream()
        .filter(label -> label.length() * CHARACTER_WIDTH + 4 < width)
        .findFirst()
        .ifPresent(
            label ->
                html.add(
                    "<text class='on-{}' x='{}' y='{}'>{}</text>",
                    style,
                    x + width / 2,
                    top + height / 2.0 + 4,
                    label));
  }

  private static int groupSize(int count) {
    return Math.max(1, (count + MAX_PIECES - 1) / MAX_PIECES);
  }

  private static String range(String noun, int first, int last) {
    return first == last ? noun + " " + first : noun + "s " + first + " to " + last;
  }
}
