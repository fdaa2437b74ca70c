package dev.nline.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class ConsoleTest {
  @Test
  void aConsoleWithACodePageGetsItsOwnBytes() throws IOException {
    ByteArrayOutputStream terminal = new ByteArrayOutputStream();
    Charset chinese = Charset.forName("GBK");

    new Console(
            InputStream.nullInputStream(),
            Console.inCharset(terminal, chinese),
            new PrintWriter(Writer.nullWriter()),
            true)
        .print("北京\t2\n");

    assertThat(terminal.toString(chinese)).isEqualTo("北京\t2\n");
  }
}
