package dev.nline.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/**
 * A copy of the built checkout, in a folder with a space in its name, and a Maven repository that
 * looks as it would after {@code mvn install}. The user's own repository gets nothing of the kit.
 */
final class Sandbox {
  /** JUnit would warn of every link to the user's repository, as it deletes the sandbox. */
  private static final Logger DELETION_LOG = Logger.getLogger(TempDir.class.getPackageName());

  static {
    DELETION_LOG.setLevel(Level.SEVERE);
  }

  final Path checkout;
  final Shell shell;
  final Path repository;

  /** Takes the folders of the repository that a test fills by itself. */
  Sandbox(Path home, String... ownFolders) throws IOException, InterruptedException {
    checkout = Files.createDirectories(home.resolve("my work/nline"));
    shell = new Shell(checkout, home);
    shell.environment.put("ORIGINAL", Samples.CHECKOUT.toString());
    // tar keeps the times, by which the launcher tells that the jars are up to date.
    shell
        .run(
            "(cd \"$ORIGINAL\" && tar cf - --format=pax --exclude='*.jsa' --exclude='*.aot' --exclude='*.sum' --exclude=./integration-tests/benchmarks"
                + " --exclude=./integration-tests/target nline* pom.xml docs ./integration-tests) | tar xf -")
        .succeeded();
    repository = home.resolve("repository");
    linkAllBut(
        Stream.concat(Stream.of("dev/nline"), Stream.of(ownFolders)).map(Path::of).toList(),
        Path.of(System.getProperty("maven.repository")),
        repository);
    install("nline", ".");
    install("nline-format", "nline-common/format");
    install("nline-engine", "nline-common/engine");
    install("nline-mapreduce", "nline-common/mapreduce");
    install("nline-watch", "nline-common/watch");
    install("nline-output", "nline-common/output");
    install("nline-check", "nline-common/check");
    install("nline-resume", "nline-common/resume");
    install("nline-common", "nline-common/driver");
    install("nline-run", "nline-common/run");
    install("nline-jars", "nline-common/jars");
    install("nline-archetype", "docs/archetype");
    install("nline-testkit", "integration-tests/testkit");
    shell.environment.put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + repository);
  }

  private static void linkAllBut(List<Path> spared, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (String name : Objects.requireNonNullElse(from.toFile().list(), new String[0])) {
      List<Path> below = spared.stream().filter(path -> path.startsWith(name)).toList();
      if (below.isEmpty()) {
        Files.createSymbolicLink(to.resolve(name), from.resolve(name));
      } else if (!below.contains(Path.of(name))) {
        linkAllBut(
            below.stream().map(Path.of(name)::relativize).toList(),
            from.resolve(name),
            to.resolve(name));
      }
    }
  }

  private void install(String artifact, String module) throws IOException {
    String version = System.getProperty("nline.version");
    Path folder =
        Files.createDirectories(repository.resolve("dev/nline").resolve(artifact).resolve(version));
    Files.copy(
        checkout.resolve(module).resolve("pom.xml"),
        folder.resolve(artifact + "-" + version + ".pom"));
    Path jar = checkout.resolve(module).resolve("target").resolve(artifact + ".jar");
    if (Files.exists(jar)) {
      Files.copy(jar, folder.resolve(artifact + "-" + version + ".jar"));
    }
  }
}
