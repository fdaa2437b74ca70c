package dev.nline.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.constraints.IntRange;

/** Records are made from known cells, so that quotes and separators meet every edge of a block. */
class CellCutterTest {
  enum Fault {
    NONE,
    TEXT_AFTER_QUOTES,
    INDENTED_QUOTE
  }

  record Cell(String written, Fault fault) {}

  @Provide
  Arbitrary<List<Cell>> records() {
    Arbitrary<String> plain = textOf("a", "北", " ", "x".repeat(9));
    Arbitrary<String> quoted =
        textOf("a", ",", "\"\"", "\n", "x".repeat(9), ",".repeat(40)).map(text -> '"' + text + '"');
    return Arbitraries.frequencyOf(
            Tuple.of(20, plain.map(text -> new Cell(text, Fault.NONE))),
            Tuple.of(20, quoted.map(text -> new Cell(text, Fault.NONE))),
            Tuple.of(1, plain.map(text -> new Cell("5" + text + '"', Fault.NONE))),
            Tuple.of(1, quoted.map(text -> new Cell(text + " ", Fault.NONE))),
            Tuple.of(1, quoted.map(text -> new Cell(text + "a", Fault.TEXT_AFTER_QUOTES))),
            Tuple.of(1, Arbitraries.just(new Cell(" \"a\"", Fault.INDENTED_QUOTE))))
        .list()
        .ofMinSize(1)
        .ofMaxSize(12);
  }

  private static Arbitrary<String> textOf(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(6).map(some -> String.join("", some));
  }

  @Property(seed = "7", tries = 20_000)
  void findsTheCellsAndFaultsThatWereWritten(
      @ForAll("records") List<Cell> cells,
      @ForAll @IntRange(max = 12) int noted,
      @ForAll boolean endsTheArray) {
    List<String> written = cells.stream().map(Cell::written).toList();
    List<Fault> faults = cells.stream().map(Cell::fault).toList();
    String before = "\",\n";
    String record = String.join(",", written);
    byte[] bytes =
        (before + record + (endsTheArray ? "" : "\na\",\"b,c".repeat(8))).getBytes(UTF_8);
    int end = before.length() + record.getBytes(UTF_8).length;
    CellCutter cutter = new CellCutter(CsvGrammar.of(',', Quotes.STANDARD));

    assertThat(cutter.cut(bytes, before.length(), end, noted)).isEqualTo(cells.size());

    List<String> found = new ArrayList<>();
    for (int cell = 0; cell < Math.min(noted, cells.size()); cell++) {
      found.add(text(bytes, cutter.start(cell), cutter.end(cell)));
    }
    assertThat(found).isEqualTo(written.subList(0, found.size()));
    assertThat(text(bytes, cutter.lastStart(), end)).isEqualTo(written.get(cells.size() - 1));
    assertThat(cutter.isDamaged()).isEqualTo(faults.contains(Fault.TEXT_AFTER_QUOTES));
    assertThat(cutter.hasIndentedQuote()).isEqualTo(faults.contains(Fault.INDENTED_QUOTE));
  }

  private static String text(byte[] bytes, int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }
}
