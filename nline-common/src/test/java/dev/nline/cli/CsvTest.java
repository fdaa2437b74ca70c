package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Cells;
import dev.nline.input.ExactNLineInputFormat;
import dev.nline.text.BadLineException;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
        "x,note/Total,a/Total,b # --column 2 -D nline.input.csv.total.is.data=true",
        "x,note/Total,a/y,b # --column 2",
        "note/a/b # --csv"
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
        "a,a/1,2 # --column a # columns 1 and 2",
        "note/x;y # --csv # If the file has one column, add --csv-separator ,",
        "a,b/x,1/Total,1/,/ # --column b # in:3: the last row looks like the total",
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
