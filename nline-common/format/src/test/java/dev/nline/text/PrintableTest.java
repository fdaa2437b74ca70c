package dev.nline.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintableTest {
  @Test
  void spellsOutWhatCouldSteerATerminal() {
    assertThat(Printable.escape("a\u001b[2J\r\n\u009b\u202eé\t"))
        .isEqualTo("a\\x1b[2J\\r\\n\\x9b\\u202eé\t");
  }

  @Test
  void shortensByWholeCharacters() {
    byte[] text = "😀".repeat(100).getBytes(UTF_8);
    assertThat(Printable.quote(text, 0, text.length)).isEqualTo('"' + "😀".repeat(60) + "...\"");
  }

  @ParameterizedTest
  @CsvSource({"0, 0 bytes", "1, 1 byte", "1536, 1.5 KiB", "1073741824, 1.0 GiB"})
  void writesSizes(long bytes, String text) {
    assertThat(Printable.size(bytes)).isEqualTo(text);
  }
}
