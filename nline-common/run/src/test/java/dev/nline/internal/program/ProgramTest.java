package dev.nline.internal.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.compile.Maven;
import dev.nline.internal.compile.SourceProgram;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramTest {
  @TempDir Path folder;

  private ProgramFiles compile(String statements) throws Exception {
    Path source = folder.resolve("Main.java");
    Files.writeString(
        source,
        "public class Main { public static void main(String[] args) { " + statements + " } }");
    return SourceProgram.compile(
        source.toFile(),
        Files.createDirectory(folder.resolve("classes")).toFile(),
        new SourceProgram.Options(
            null, List.of(), List.of(), new Maven(folder.toFile(), said -> {}), said -> {}));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          System.exit(args.length); throw new Error(); | 2
          java.util.stream.IntStream.of(7).forEach(System::exit); | 7
          new Thread(() -> System.exit(5)).start(); | 5
          System.gc(); | 0
          """)
  void anExitEndsOnlyTheProgram(String statements, int status) throws Exception {
    try (Program program = new Program(compile(statements), PathRules.NONE, folder.toFile())) {
      assertThat(program.run("Main", Map.of(), List.of("in", "out"))).isEqualTo(status);
    }
  }

  @ParameterizedTest
  @CsvSource({"false, is damaged", "true, more recent version of the Java Runtime"})
  void aClassThatCannotBeLoadedIsNamedWithTheCause(boolean isTooNew, String cause)
      throws Exception {
    ProgramFiles files = compile("System.exit(1);");
    Path file = folder.resolve("classes/Main.class");
    byte[] bytes = Files.readAllBytes(file);
    Files.write(
        file,
        isTooNew
            ? ByteBuffer.wrap(bytes).putShort(6, (short) 999).array()
            : Arrays.copyOf(bytes, 40));

    try (Program program = new Program(files, PathRules.NONE, folder.toFile())) {
      assertThatThrownBy(() -> files.mainClass(null, List.of(), program))
          .hasMessageContainingAll("Main cannot be loaded", cause);
    }
  }
}
