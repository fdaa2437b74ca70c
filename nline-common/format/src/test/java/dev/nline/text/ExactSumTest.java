package dev.nline.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExactSumTest {
  @Provide
  Arbitrary<List<String>> nearlyNumbers() {
    return Texts.joinedFrom(
            5,
            "0",
            "1",
            "9",
            "00",
            "12345678",
            "9999999999999999",
            "-",
            "+",
            ".",
            "e",
            "E-",
            " ",
            "/",
            ":")
        .list()
        .ofMaxSize(30);
  }

  @Property(seed = "4")
  void takesAndSumsWhatBigDecimalDoes(@ForAll("nearlyNumbers") List<String> texts) {
    ExactSum sum = new ExactSum();
    BigDecimal expected = BigDecimal.ZERO;
    for (String text : texts) {
      Optional<BigDecimal> number = byBigDecimal(text);
      if (number.isPresent()) {
        expected = expected.add(number.get());
        sum.add(Texts.among("-7", text));
      } else {
        assertThatThrownBy(() -> sum.add(Texts.among("-7", text)), text)
            .isInstanceOf(BadLineException.class);
      }
    }
    assertThat(sum.value()).isEqualByComparingTo(expected);
  }

  @Property(seed = "5", tries = 200)
  void sumsLongsOfAnySize(@ForAll List<Long> numbers) {
    ExactSum sum = new ExactSum();
    numbers.forEach(number -> sum.add(Span.of(number.toString())));
    assertThat(sum.value())
        .isEqualByComparingTo(
            numbers.stream().map(BigDecimal::valueOf).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  @ParameterizedTest
  @ValueSource(strings = {"9999999999999999", "-999999999999999999", "0.999999999999999999"})
  void neverOverflows(String number) {
    ExactSum sum = new ExactSum();
    for (int i = 0; i < 10_000; i++) {
      sum.add(Span.of(number));
    }
    assertThat(sum.value()).isEqualByComparingTo(new BigDecimal(number).movePointRight(4));
  }

  @Test
  void takesWhatWordProcessorsPutIn() {
    assertThat(valueOf("\u00a0\u22125\u3000")).isEqualByComparingTo("-5");
  }

  @Test
  void dropsTheByteOrderMarkOfAJoinedFile() {
    assertThat(valueOf("\ufeff 12")).isEqualByComparingTo("12");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"-1.5\"", " \" -15e-1 \"\t"})
  void takesAQuotedCell(String cell) {
    assertThat(valueOf(cell)).isEqualByComparingTo("-1.5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"", "\"\"", "\"1", "1\"", "\"\"1\"\"", "\"1\"2", "-\"1\"", "\"1\",\"2\""})
  void refusesAnyOtherQuotes(String cell) {
    assertThatThrownBy(() -> valueOf(cell)).hasMessageContaining("not a number");
  }

  @Test
  void countsOnlyTheDigitsThatMatter() {
    assertThat(valueOf("0".repeat(5000) + "1." + "0".repeat(5000))).isEqualByComparingTo("1");
    assertThat(valueOf("1e999")).isEqualByComparingTo("1e999");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e1000", "1e-1001", "1e999999999", "1e99999999999999999999999"})
  void refusesTooManyDigits(String number) {
    assertThatThrownBy(() -> valueOf(number)).hasMessageContaining("1,000 digits");
  }

  @Test
  void saysWhyACommaIsRefused() {
    assertThatThrownBy(() -> valueOf("1,234")).hasMessageContaining("comma");
    assertThatThrownBy(() -> valueOf("\"1,234\"")).hasMessageContaining("comma");
  }

  private static BigDecimal valueOf(String text) {
    ExactSum sum = new ExactSum();
    sum.add(Span.of(text));
    return sum.value();
  }

  private static Optional<BigDecimal> byBigDecimal(String text) {
    if (text.strip().matches("[-+]?(0+\\.?0*|\\.0+)[eE][-+]?\\d+")) {
      return Optional.of(BigDecimal.ZERO); // BigDecimal has no room for some of these exponents
    }
    try {
      BigDecimal number = new BigDecimal(text.strip()).stripTrailingZeros();
      long whole = Math.max(0, (long) number.precision() - number.scale());
      return Optional.of(number).filter(n -> whole + Math.max(0, n.scale()) <= ExactSum.MAX_DIGITS);
    } catch (NumberFormatException | ArithmeticException e) {
      return Optional.empty();
    }
  }
}
