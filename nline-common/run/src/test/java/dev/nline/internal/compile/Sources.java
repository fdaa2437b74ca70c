package dev.nline.internal.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.program.ProgramFiles;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Writes sources into a test's folder, and compiles them. */
public record Sources(Path folder) {
  public Sources write(String name, String text) throws IOException {
    return write(name, text, UTF_8);
  }

  public Sources write(String name, String text, Charset encoding) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, encoding);
    return this;
  }

  public ProgramFiles compile(String name, String... words) throws Exception {
    return compileIn(null, name, words);
  }

  ProgramFiles compileIn(Charset encoding, String name, String... words) throws Exception {
    File classes = Files.createTempDirectory(folder, "classes").toFile();
    return SourceProgram.compile(
            folder.resolve(name).toFile(),
            classes,
            new SourceProgram.Options(
                encoding,
                List.of(),
                List.of(words),
                new Maven(folder.toFile(), said -> {}),
                false,
                said -> {}))
        .files();
  }
}
