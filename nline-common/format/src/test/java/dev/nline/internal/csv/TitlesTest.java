package dev.nline.internal.csv;

import static dev.nline.input.InputSettings.BAD_LINES;
import static dev.nline.input.InputSettings.COLUMN;
import static dev.nline.input.InputSettings.CSV_HEADER;
import static dev.nline.input.InputSettings.SKIP_LINES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TitlesTest extends CsvFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      value = {
        "Account,Main/History/day,item,n # 2",
        "Account,Main/day,item,n # 1",
        "Account,Main,/History,,/,,/day,item,n # 3",
        "Account,4711/Balance,12.5/From,2024-01-01/To,2024-02-01//day,q1,n # 5",
        "Statement/Account,Main/day,item,n # 2",
        "Statement/History/day,item,n # 2",
        "\"Two/lines\",Main/History/\"day\",\"item\",\"n\" # 3"
      })
  void linesAboveTheHeaderAreRefusedWithAdviceThatWorks(String start, String lines)
      throws Exception {
    for (String separator : new String[] {",", ";", "~", "|"}) {
      write((start + "/mon,tea,1/tue,rice,2").replace(",", separator));
      String advice = "add -D " + SKIP_LINES + "=" + lines;

      assertThatThrownBy(this::read).hasMessageContaining(advice).hasMessageNotContaining("aside");
      assertThatThrownBy(() -> read(BAD_LINES, "skip")).hasMessageContaining(advice);
      assertThatThrownBy(() -> read(COLUMN, "3")).hasMessageContaining(advice);
      assertThatThrownBy(() -> read(COLUMN, "n")).hasMessageContaining(advice);
      assertThat(read(COLUMN, "n", SKIP_LINES, lines)).containsExactly("1", "2");
    }
  }

  @Test
  void aTitleMayHaveAnotherSeparatorThanItsTable() throws Exception {
    write("Account,Main/History/day;item;n/mon;tea;1/tue;rice;2");

    assertThatThrownBy(this::read).hasMessageContaining("If the header is line 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "ann,80,/bob,60,late/cy,70,late # 2",
        "item,,n/tea,x,1/rice,y,2 # price",
        "item,n/tea,1/rice,2 # tea",
        "Sales,,/1,2,3/4,5,6 # 3",
        "Sales/1;2,5/3;4,5 # 2"
      })
  void aRowWithNumbersIsNeverNamedAsTheHeader(String rows, String column) throws Exception {
    write(rows);

    assertThatThrownBy(() -> read(COLUMN, column))
        .hasMessageContaining("in:1:")
        .hasMessageNotContaining("If the header is line");
  }

  @Test
  void titlesAboveATableWithNoHeaderGetBothOptions() throws Exception {
    write("Account,Main/History/mon,tea,1/tue,rice,2");

    assertThatThrownBy(this::read)
        .hasMessageContaining("add -D %s=2 -D %s=false".formatted(SKIP_LINES, CSV_HEADER));
    assertThatThrownBy(() -> read(COLUMN, "2", CSV_HEADER, "false"))
        .hasMessageContaining(SKIP_LINES + "=2")
        .hasMessageNotContaining("aside");
    assertThat(read(COLUMN, "3", SKIP_LINES, "2", CSV_HEADER, "false")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "Population by year/country,2021,2022/Aruba,10,11/Chad,20,21 # 1 # 3",
        "Population by year/country,2022/Aruba,11/Chad,21 # 1 # 2",
        "Source,WDI,//Updated,2024-06-28,//name,code,2021,2022,/Aruba,ABW,10,11,/Chad,TCD,20,21, # 4 # 4"
      })
  void aRowWithNumbersBelowATitleMayBeTheHeaderOrData(String rows, String lines, String column)
      throws Exception {
    write(rows);
    String skip = "add -D %s=%s -D %s=".formatted(SKIP_LINES, lines, CSV_HEADER);

    assertThatThrownBy(this::read).hasMessageContainingAll(skip + "true", skip + "false");
    assertThatThrownBy(() -> read(COLUMN, column))
        .hasMessageContainingAll(skip + "true", skip + "false");
    assertThat(read(COLUMN, column, SKIP_LINES, lines, CSV_HEADER, "true"))
        .containsExactly("11", "21");
  }

  @Test
  void theHeaderMayStandBelowATitleThatIsAsWide() throws Exception {
    write("Sales report,/Year,2024/item,amount/tea,10/rice,20");

    assertThatThrownBy(() -> read(COLUMN, "2"))
        .hasMessageMatching("(?s).*title[^\n]*\nIf the header is line 3,[^\n]*=2\n.*");
    assertThat(read(COLUMN, "2", SKIP_LINES, "2")).containsExactly("10", "20");
  }

  @Test
  void oneNumberBelowDoesNotMakeARowTheHeader() throws Exception {
    write("question,answer,/who,me,easy/when,1990,hard/why,so,easy");

    assertThat(read(COLUMN, "2")).containsExactly("me", "1990", "so");
  }

  @Test
  void noAdviceSetsMostRowsAside() throws Exception {
    write("a,b/1,x,2/2,y,3");
    assertThatThrownBy(this::read)
        .hasMessageContaining("row name")
        .hasMessageNotContaining("aside");

    write("Account,Main/History/day,item,n/mon,tea,1/tue,rice,2");
    assertThatThrownBy(() -> read(CSV_HEADER, "true"))
        .hasMessageContaining(SKIP_LINES + "=2")
        .hasMessageNotContaining("aside");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "name,tags/ann,a;b;c/bob,d;e;f",
        "name,tags,note/ann,a;b/bob,d;e",
        ",a,b/x,none,none/y,1,2",
        "name,town,/ann,Rome,new/bob,Oslo,old",
        "a,b,/1,2,x/3,4,y"
      })
  void theseHaveNoTitle(String rows) throws Exception {
    write(rows);

    assertThat(read()).hasSize(2);
  }
}
