package dev.nline.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
  @TempDir Path folder;

  private static Streaming streaming(String... arguments) {
    return Streaming.of("org.apache.hadoop.streaming.HadoopStreaming", List.of(arguments))
        .orElseThrow();
  }

  private String script(String name, String text, boolean mayRun) throws IOException {
    File file = Files.writeString(folder.resolve(name), text).toFile();
    assertThat(file.setExecutable(mayRun)).isTrue();
    return file.getPath();
  }

  @Test
  void aScriptThatCannotStartGetsItsCause() throws IOException {
    String sent =
        script("crlf.py", "#!/usr/bin/env python3\r\n", true)
            + ","
            + script("bare.py", "import sys\n", true);
    String locked = script("locked.py", "#!/bin/sh\n", false);

    assertThat(
            streaming(
                    "-files",
                    sent,
                    "-mapper",
                    "./crlf.py -x",
                    "-combiner",
                    "bare.py",
                    "-reducer",
                    locked)
                .causesOf("code 127", false))
        .satisfiesExactly(
            cause -> assertThat(cause).contains("crlf.py has Windows line ends"),
            cause -> assertThat(cause).contains("bare.py does not start with #!"),
            cause -> assertThat(cause).contains("chmod +x " + locked));
  }

  @Test
  void whatDoesNoHarmIsNotBlamed() throws IOException {
    String sent =
        script("crlf.py", "#!/usr/bin/env python3\r\n", false)
            + ","
            + script("locked.py", "#!/bin/sh\n", false);

    assertThat(
            streaming(
                    "-files",
                    sent,
                    "-mapper",
                    "sh crlf.py",
                    "-combiner",
                    "aggregate",
                    "-reducer",
                    "locked.py")
                .causesOf("error=2, No such file", true))
        .isEmpty();
  }

  @Test
  void aMissingCommandAndAFileThatWasNotSentAreNamed() throws IOException {
    assertThat(
            streaming("-mapper", "no-such-python pom.xml").causesOf("error=2, No such file", true))
        .satisfiesExactly(
            cause -> assertThat(cause).startsWith("no-such-python is no file"),
            cause -> assertThat(cause).contains("pom.xml is not there", "-files"));
  }

  @Test
  void aFileOfTheCurrentFolderIsNotOverwritten() throws IOException {
    streaming("-file", "pom.xml").requireNothingOverwritten();

    assertThatThrownBy(
            streaming("-file", "pom.xml", script("pom.xml", "other", false), "-mapper", "cat")
                ::requireNothingOverwritten)
        .hasMessageContaining("another file of that name");
    assertThatThrownBy(streaming("-file", folder.toString())::requireNothingOverwritten)
        .hasMessageContaining("would unpack this folder");
  }
}
