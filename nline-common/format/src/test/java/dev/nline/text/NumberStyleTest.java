package dev.nline.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberStyleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "POINT|1,234.50|1234.5",
        "POINT|-12,000,000|-12000000",
        "POINT|1'234.5|1234.5",
        "POINT|12,34,567|1234567",
        "POINT|1.234|1.234",
        "COMMA|1.234,50|1234.5",
        "COMMA|1.234|1234",
        "COMMA|1\u202f234,5|1234.5",
        "COMMA|0,125|0.125",
        "COMMA|1,5E3|1500",
        "DOUBTFUL|0.125|0.125",
        "DOUBTFUL|12.50|12.5"
      })
  void reads(NumberStyle style, String text, BigDecimal value) {
    assertThat(ExactSum.parse(Span.of(text), style)).isEqualByComparingTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "PLAIN|1,234",
        "DOUBTFUL|1.234",
        "DOUBTFUL|12,50",
        "POINT|1,23",
        "POINT|0,125",
        "POINT|1,2345",
        "POINT|1.234,5",
        "POINT|1234,567",
        "COMMA|1.5",
        "COMMA|1,234.5",
        "COMMA|1,2,3"
      })
  void refusesAndNamesTheSetting(NumberStyle style, String text) {
    assertThatThrownBy(() -> ExactSum.parse(Span.of(text), style))
        .isInstanceOf(BadLineException.class)
        .hasMessageContaining("nline.input.decimal");
  }
}
