package dev.nline.internal.compile;

import dev.nline.internal.job.WrongUsageException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of each command that compiles a program. */
public final class SourceOptions {
  @Option(
      names = "--lib",
      paramLabel = "JAR|GROUP:ARTIFACT:VERSION",
      description = "One more library. A folder of classes or of sources will do too.")
  private List<String> libraries = new ArrayList<>();

  @Option(
      names = "--source-encoding",
      paramLabel = "NAME",
      description = "The sources' encoding. Default: the POM's, or UTF-8.")
  public @Nullable Charset encoding;

  /** Returns the files of all that {@code --lib} names. */
  public List<File> fetchLibraries(Maven maven) throws IOException, InterruptedException {
    List<File> files = new ArrayList<>();
    List<Dependency> wanted = new ArrayList<>();
    for (String library : libraries) {
      if (new File(library).exists()) {
        files.add(new File(library));
      } else {
        wanted.add(
            Dependency.parse(library)
                .orElseThrow(
                    () ->
                        new WrongUsageException(
                            "--lib " + library + " is no file, and not GROUP:ARTIFACT:VERSION")));
      }
    }
    files.addAll(maven.fetchAll(wanted));
    return files;
  }
}
