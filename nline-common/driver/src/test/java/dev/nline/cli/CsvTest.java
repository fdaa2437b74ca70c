package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Cells;
import dev.nline.input.ExactNLineInputFormat;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest extends CommandFixture {
  private static String unescaped(String text) {
    return text.replace('/', '\n').replace('~', '\t');
  }

  /** A slash stands for a line end, and a tilde for a tab. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "id,note/1,a/,/2,\"b\"/ # --column NOTE",
        "id; Note /1;a/2;b # --column note",
        "\ufeff\"note\"~id/a~1//b # --column 1",
        "sep=;/x,y;note/1,2;a/3,4;b # --column note",
        "\"x,y\";\"note, long\"/1;a/2;b # --column 2",
        "weight, kg;note/1;a/2;b # --column note",
        "\"Sales/id|note/1|a/2|b # --column note --skip-lines 1",
        "1:a/2:b # --column 2 --no-header --csv-separator :",
        "id,2024/1,a/2,b # --column 2024",
        "x,note/y,a/Total,b # --column 2",
        "x,note/Total,a/y,b # --column 2",
        "note/a/b # --csv",
        "id,note/\"1\" ,\"a\" /2,b # --column note",
        "id~note/\"1~a/2\"~b # --column note --quotes none",
        "id,note/\"24\\\"\",a/\"C:\\\\\",b # --column note --quotes backslash",
        "2023,2024/1,a/2,b # --column 2 --header",
        "Sales,/1,a/2,b # --column 2 --header",
        "id,note/1,a,/2,b,\"\" # --column note",
        "id;note, long/1;a;/2;b; # --column 2",
        "note/a,/b, # --csv",
        "N,n/1,a/2,b # --column n",
        "x,note/1,a/All Saints,b # --column note",
        "x,note/1,a/Sumatra,b # --column note",
        "x,note/\"1,5\",a/2,b # --column note --decimal comma",
        "\"1,5\",a/2,b # --column 2 --no-header --decimal comma"
      })
  void readsTheseForms(String content, String options) throws IOException {
    write("in", unescaped(content));

    assertThat(run("@in - -n 1 " + options)).as(err).isZero();
    assertThat(out).isEqualTo("1\ta\n2\tb\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "id,note/1,a # --column total # in:1: no column \"total\"; the header has \"id\", \"note\"",
        "Sales, by month//id,note/1,a # --column note # add --skip-lines 2",
        "Sales,,/id,x,note/1,2,a # --column 3 # add --skip-lines 1",
        "Sales/id;note/1;a # --csv # add --skip-lines 1",
        "Sales/id,note/1,a # --csv # add --skip-lines 1",
        "Sales/land,2021,2022/x,1,2 # --csv # add --skip-lines 1 --header. If it is data, add --skip-lines 1 --no-header",
        "a,b/x,1/Average,1/Total,1 # --column b --bad-lines skip # Line 3 may be one too",
        "a,a/1,2 # --column a # columns 1 and 2",
        "note/x;y # --csv # If the file has one column, add --csv-separator ,",
        "a,b/x,1/Total,1/,/ # --column b # in:3: this row looks like the total",
        "a,b/x,1/Total Result,1 # --column b --plan # in:3: this row looks like the total",
        "a,b/x,1/Gesamtergebnis,1 # --column b # in:3: this row looks like the total",
        "a,b/x,1/Total,1/Note: in EUR, excl. VAT # --column b # in:3: this row looks like the total",
        "a,b/x,1/Grand Total (EUR),1 # --column b # in:3: this row looks like the total",
        "a,b/x,1/合  计,1 # --column b # in:3: this row looks like the total",
        "a,b/x,1/All,1 # --column b # in:3: this row looks like the total",
        "a,b/x,1/Total_amount,1 # --column b # in:3: this row looks like the total",
        "Betrag, EUR/n.a./12,5 # --column 1 --decimal comma # --csv-separator",
        "Betrag, EUR/12,5 € # --column 1 --decimal comma # --csv-separator",
        "a,b,c,d/x, \"Rome, Italy\",1 # --column c # A space stands before an opening quote",
        "a,b/1,2/3,4/5,6, # --column b # This row ends in a separator",
        "\"a\" \"b\"/1 2 # --csv # add --csv-separator ' '",
        "a,b/x,1/汇总,1 # --column b # in:3: this row looks like the total",
        "b,a/1,x/1,Grand total: # --column b # in:3: this row looks like the total",
        "a,b,c/1,x,1/,Total,1/a note,,/more,, # --column c -D nline.input.buffer.bytes=4 # in:3: this row looks like the total",
        "a~b/\"x~1/y \"z\"~2 # --column b # in:2: text follows a closing quote",
        "a,b/\"24\\\"\",1 # --column b # --quotes backslash",
        "\"a\"x,b/1,2 # --csv # in:1: text follows a closing quote",
        "ann,80/bob,60 # --column 2 # add --no-header. If it is the header, add --header",
        "ann;1.234,5/bob;6 # --csv # in:1: the first row holds the number",
        "a,b/1,2/\ufeff\"a\",\"b\"/3,4 # --csv # in:3: the header again",
        "a,b/1,250,/2,750 # --column b # in:2: 3 cells",
        "a,b/1,2,/3,4,/5,6 # --column b # in:4: 2 cells, but the other rows have 2 and then a separator",
        "Betrag, EUR/12,5 # --column 1 --decimal comma # --csv-separator",
        "a,12,5 # --column 2 --no-header --decimal comma # --csv-separator",
        "\"a\",\"b\"/\"1\",\"x\",2 # --csv # a row name, as R writes",
        "a,b/1, \"x,y\" # --csv # A space stands before an opening quote",
        "a # --header # Add --csv",
        "a,b;c/1,2;3 # --csv # --csv-separator",
        "a,b/\"x/y\",\"z/2,3 # --csv # in:3: a quote opens here, and never closes",
        "a,b/1,2/\"3,4/5,6/7,8/ # --csv -D nline.input.buffer.bytes=2 -D mapreduce.input.linerecordreader.line.maxlength=8 # in:3: a quote opens here, and does not close",
        "a,b/\"x/y\",2/1,2,3 # --csv # in:4: 3 cells, but the header has 2",
        "a,b/1,bad # --column b # Fix the line",
        "1,bad # --column 2 --no-header # If it is a header, leave out --no-header",
        "a,b/1,bad # --column b --bad-lines skip # every line was set aside",
        "a # --no-header # Add --csv",
        "a # --csv --delimiter ; # --delimiter"
      })
  void refusesTheseWithTheWayOut(String content, String options, String message)
      throws IOException {
    write("in", unescaped(content));

    assertThat(run("@in @out " + options)).isOne();
    assertThat(err).contains(message);
  }

  static final class Totals extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text record, Context context)
        throws IOException, InterruptedException {
      Cells cells = ExactNLineInputFormat.cells(context);
      context.write(
          offset,
          new Text(
              cells.get("Item") + "=" + cells.number("price").multiply(cells.number("count"))));
    }
  }

  @Test
  void anOrdinaryMapperGetsCellsByNameInEachFilesOwnLayout() throws IOException {
    write("in/a.csv", "item;count;price\nnut;2;1,5\n");
    write("in/b.csv", "price,count,item\n\"0,5\",4,\"5\"\" nail\"\n");

    assertThat(
            run(
                "@in - --csv --decimal comma -D nline.input.pack.files=true",
                job -> job.setMapperClass(Totals.class)))
        .as(err)
        .isZero();
    assertThat(out.lines()).containsExactlyInAnyOrder("17\tnut=3.0", "17\t5\" nail=2.0");
  }

  @Test
  void aLonePairOfQuotesIsAMissingValue() throws IOException {
    write("in", "note\r\na\r\n\"\"\r\nb\r\n");

    assertThat(run("@in - --column note")).isZero();
    assertThat(out).isEqualTo("1\ta\n2\t\n3\tb\n");
    assertThat(err).contains("  csv    separator \",\", header \"note\"\n");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 9})
  void aTotalStopsTheJobBeforeAnyTaskOrIsSetAsideForAnyN(int n) throws IOException {
    write("in", "item,sum\ntea,1\nrice,2\nTotal,3\na note,\n");
    List<String> mapped = new CopyOnWriteArrayList<>();

    assertThat(run("@in - --column sum -n " + n, EchoJob.atEachLine(mapped::add))).isOne();
    assertThat(mapped).isEmpty();
    assertThat(run("@in - --column sum --bad-lines skip -n " + n)).isZero();
    assertThat(out).isEqualTo("1\t1\n2\t2\n4\t\n");
  }

  @Test
  void allTotalsAtTheEndAreSetAside() throws IOException {
    write("in", "item,sum\nTotal Energies,1\nrice,2\nSubtotal,3\nTotal,3\n");

    assertThat(run("@in - --column sum --bad-lines skip -n 1")).isZero();
    assertThat(out).isEqualTo("1\t1\n2\t2\n");
  }

  @Test
  void aFirstRowOfNineMegabytesNeedsOnlyNoHeader() throws IOException {
    write("in", "x".repeat(9 << 20) + ",a\n");

    assertThat(run("@in - --column 2")).isOne();
    assertThat(err).contains("--no-header");
    assertThat(run("@in - --column 2 --no-header")).isZero();
    assertThat(out).isEqualTo("1\ta\n");
  }

  static final class DecodesGbk extends Mapper<LongWritable, Text, LongWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(offset, new Text(new String(line.getBytes(), 0, line.getLength(), "GBK")));
    }
  }

  @Test
  void aMapperThatDecodesItsLinesGetsThemAsOnHadoop() throws IOException {
    Files.write(folder.resolve("in"), "茶\n米\n".getBytes("GBK"));
    EchoJob.Change decodes = job -> job.setMapperClass(DecodesGbk.class);

    assertThat(run("@in -", decodes)).isOne();
    assertThat(err)
        .contains("--encoding GBK", "decodes value.getBytes() itself", "--encoding bytes");
    assertThat(run("@in - -n 1 --encoding bytes", decodes)).isZero();
    assertThat(out).isEqualTo("0\t茶\n3\t米\n");
    assertThat(
            run(
                "@in -",
                job -> {
                  decodes.apply(job);
                  job.setInputFormatClass(TextInputFormat.class);
                }))
        .isZero();
    assertThat(out).isEqualTo("0\t茶\n3\t米\n");
  }

  @Test
  void aCellThatIsNoTextIsRefusedAndATotalInGbkIsSeen() throws IOException {
    Files.write(folder.resolve("in"), "item,count,price\n茶,1,2\n合计,1,2\n".getBytes("GBK"));

    assertThat(run("@in - --csv --encoding bytes", job -> job.setMapperClass(Totals.class)))
        .isOne();
    assertThat(err).contains("in:2: cell 1 is not UTF-8");
    assertThat(run("@in - --column price --encoding bytes")).isOne();
    assertThat(err).contains("in:3: this row looks like the total");
  }

  @Test
  void aLineOfDataIsNotTakenForAHeader() throws IOException {
    write("in", "north;12,50\n");

    assertThat(
            run(
                "@in @out",
                EchoJob.atEachLine(
                    line -> {
                      throw new BadLineException("no");
                    })))
        .isOne();
    assertThat(err).doesNotContain("header");
  }
}
