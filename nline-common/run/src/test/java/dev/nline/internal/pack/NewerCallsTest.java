package dev.nline.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewerCallsTest {
  @TempDir Path folder;

  private List<File> compile(Path source) {
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "--release",
                    "17",
                    "-d",
                    folder.toString(),
                    source.toString()))
        .isZero();
    return List.copyOf(FileUtils.listFiles(folder.toFile(), new String[] {"class"}, true));
  }

  private void requireFor(int java, String body) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Lab.java"),
            "import java.util.*; class Lab {\nObject run(String text) throws Exception {\n"
                + body
                + "\n} }");
    NewerCalls.requireOnly(TestedCalls.read(), compile(source), List.of(folder.toFile()), java);
  }

  @Test
  void theProbeUsesEachLineOfTheListAndNothingElse() throws IOException {
    TestedCalls tested = TestedCalls.read();
    List<File> probe = compile(Path.of("src/test/resources/StandInProbe.java"));

    assertThat(
            NewerCalls.untested(TestedCalls.NONE, probe, List.of(folder.toFile()), 8).stream()
                .map(call -> tested.lineFor(call.name()).orElse("not listed: " + call.name())))
        .hasSameElementsAs(tested.isForAnyoneByName().keySet());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return new java.io.DataInputStream(System.in).readNBytes(1); | java.io.InputStream.readNBytes(int) | --java 11",
        "return text.chars().dropWhile(c -> c > 0); | IntStream.dropWhile | --java 11",
        "return Optional.of(text).map(String::translateEscapes); | String.translateEscapes() | --java 17",
        "return List.of(text.split(text)); | java.util.List.of(Object[]) | --java 11",
        "return (Object) text instanceof ProcessHandle; | java.lang.ProcessHandle | --java 11"
      })
  void anUntestedStandInIsRefusedWithItsLine(String body, String call, String advice) {
    assertThatThrownBy(() -> requireFor(8, body))
        .hasMessageContainingAll("Lab.java:3", call, advice);
  }

  @Test
  void aRecordIsRefusedOnlyBesideALibrary() throws IOException {
    requireFor(8, "record Sale(int count) {} return new Sale(1).count();");

    assertThatThrownBy(
            () ->
                requireFor(
                    11,
                    "record Sale(int count) {} return new com.fasterxml.jackson.databind.ObjectMapper().writeValueAsString(new Sale(1));"))
        .hasMessageContainingAll("Lab$1Sale", "ObjectMapper", "--java 17");
  }

  @Test
  void whatThatJavaHasNeedsNoStandIn() throws IOException {
    requireFor(11, "return System.in.readNBytes(1);");
    assertThatThrownBy(() -> requireFor(8, "return System.in.readNBytes(1);"))
        .hasMessageContaining("Java 8 lacks");
  }
}
