package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link EchoJob} in a folder of its own, and checks that no run leaves anything behind. */
abstract class CommandFixture {
  @TempDir java.nio.file.Path folder;
  @TempDir java.nio.file.Path scratch;
  String out = "";
  String err = "";
  boolean onTerminal;

  /** Runs the words, in which "@" stands for the test's folder. */
  int run(String words) {
    StringWriter stdout = new StringWriter();
    StringWriter stderr = new StringWriter();
    Configuration conf = new Configuration();
    conf.set("hadoop.tmp.dir", scratch.toString());
    Console console = new Console(new PrintWriter(stdout), new PrintWriter(stderr), onTerminal);
    String[] args =
        Stream.of(words.split(" ", -1))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    int status = new Driver(new EchoJob(), console, null).run(conf, args);
    out = stdout.toString().replace(folder + "/", "");
    err = stderr.toString().replace(folder + "/", "");
    assertThat(scratch).isEmptyDirectory();
    assertThat(folder).isDirectoryNotContaining("glob:**/.nline*");
    assertThat(onTerminal ? err.replace("\u001b[K", "") : err).doesNotContain("\tat ", "\u001b");
    return status;
  }

  void write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name)).replace(folder + "/", "");
  }
}
