package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.job.TargetCluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link EchoJob} in a folder of its own, and checks that no run leaves anything behind. */
abstract class CommandFixture {
  @TempDir java.nio.file.Path folder;
  @TempDir java.nio.file.Path scratch;
  String in = "";
  String out = "";
  String err = "";
  Consumer<String> onErrorOutput = text -> {};
  boolean onTerminal;
  boolean mayKeepWork;
  boolean namesScratchSpace = true;

  /** Runs the words, in which "@" stands for the test's folder. */
  int run(String words) {
    return run(words, job -> {});
  }

  /** The same, with a change to the job. */
  int run(String words, EchoJob.Change change) {
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    int status = run(words, new EchoJob(change), stdout);
    out = stdout.toString(UTF_8).replace(folder + "/", "");
    return status;
  }

  int run(String words, LineJob job, OutputStream stdout) {
    StringWriter stderr =
        new StringWriter() {
          @Override
          public void flush() {
            onErrorOutput.accept(toString());
          }
        };
    Configuration conf = new Configuration();
    if (namesScratchSpace) {
      conf.set("hadoop.tmp.dir", scratch.toString());
    }
    conf.setClass("fs.s3.impl", ObjectStore.class, FileSystem.class);
    Console console =
        new Console(
            new ByteArrayInputStream(in.getBytes(UTF_8)),
            stdout,
            new PrintWriter(stderr),
            onTerminal);
    String[] args =
        Stream.of(words.split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);

    int status =
        new Driver(LineJob.definitionOf(job), console, TargetCluster.CONFIGURED).run(conf, args);

    err = stderr.toString().replace(folder + "/", "");
    assertThat(scratch).isEmptyDirectory();
    if (!mayKeepWork) {
      assertThat(hiddenFolders()).as(err).isEmpty();
    }
    assertThat(err).doesNotContain("\tat ", "\u001b");
    return status;
  }

  /** Leaves out checksums, which appear if an earlier test has cached Hadoop's own file system. */
  List<String> namesIn(String name) {
    return List.of(folder.resolve(name).toFile().list((parent, entry) -> !entry.endsWith(".crc")));
  }

  List<java.nio.file.Path> hiddenFolders() {
    try (Stream<java.nio.file.Path> all = Files.walk(folder)) {
      return all.filter(path -> path.getFileName().toString().startsWith(".nline")).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name)).replace(folder + "/", "");
  }

  /** Returns the part files of a result, joined. */
  String parts(String name) throws IOException {
    StringBuilder all = new StringBuilder();
    for (String part : new TreeSet<>(List.of(folder.resolve(name).toFile().list()))) {
      all.append(part.startsWith("part-") ? read(name + "/" + part) : "");
    }
    return all.toString();
  }
}
