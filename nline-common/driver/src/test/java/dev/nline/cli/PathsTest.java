package dev.nline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.decode.Archives;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathsTest extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"my tmp", "50%", "a#b", "a[1]", "${user.name}", "a,b", "12:30"})
  void theTemporaryFolderMayHaveAnyName(String name) throws IOException {
    Files.write(folder.resolve("in.gz"), Archives.GZIP.pack("a\nb\n".getBytes(UTF_8)));
    java.nio.file.Path temp = Files.createDirectories(folder.resolve("temp").resolve(name));
    String before = System.setProperty("java.io.tmpdir", temp.toString());
    List<String> used = new ArrayList<>();
    namesScratchSpace = false;
    try {
      assertThat(
              run(
                  "@in.gz @out --jobs 1",
                  job -> {
                    EchoJob.atEachLine(line -> used.addAll(List.of(temp.toFile().list())))
                        .apply(job);
                  }))
          .as(err)
          .isZero();
    } finally {
      System.setProperty("java.io.tmpdir", before);
    }

    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n");
    assertThat(used).isNotEmpty();
    assertThat(temp).isEmptyDirectory();
    assertThat(temp.getParent().toFile().list()).containsExactly(name);
  }

  @Test
  void aUriWithOneSlashIsNoLocalName() throws IOException {
    write("in", "a\n");

    assertThat(run("@in hdfs:/out")).isOne();

    assertThat(new File("hdfs:")).doesNotExist();
  }

  @Test
  void failedRunsLeaveNoThreads() throws Exception {
    write("in", "bug\nbug\nbug\n");
    Set<Thread> earlier = Thread.getAllStackTraces().keySet();
    for (int i = 0; i < 10; i++) {
      assertThat(run("@in @out -n 1")).isOne();
    }

    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!earlier.contains(thread)
          && thread
              .getName()
              .matches("communication thread|SpillThread|nline (job|task|planner)")) {
        thread.join(30_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void aDashIsStandardInputOrOutput() {
    in = "a\nbad\nc\n";

    assertThat(run("- - --reducers 2")).isOne();
    assertThat(out).isEmpty();
    assertThat(err).contains("standard input:2: no good");

    assertThat(run("- - --reducers 2 --bad-lines skip")).isZero();
    assertThat(out).isEqualTo("1\ta\n3\tc\n");
    assertThat(err).contains("standard input:2: no good", "1 bad line rejected");
    assertThat(new File("-")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " -D mapreduce.framework.name=local"})
  void aSideFileIsLinkedUnlessAnotherFileHasItsName(String runner) throws IOException {
    write("in", "a\n");
    write("50%/pom.xml", "sent");
    List<String> seen = new ArrayList<>();

    assertThat(
            run(
                "@in @out -files @50%/pom.xml#side.txt" + runner,
                EchoJob.atEachLine(
                    line -> seen.add(Files.readString(java.nio.file.Path.of("side.txt"))))))
        .isZero();
    assertThat(seen).containsExactly("sent");
    assertThat(new File(".").list()).doesNotContain("side.txt");

    java.nio.file.Path local = Files.writeString(java.nio.file.Path.of("side.txt"), "mine");
    try {
      assertThat(run("@in @other -files @50%/pom.xml#side.txt" + runner)).isOne();
    } finally {
      Files.delete(local);
    }
    assertThat(err).contains("side.txt: local tasks would read this file");
  }

  @ParameterizedTest
  @CsvSource({"\\001, 1", "\\u001f, 31", "\\t, 9", "\\, 92", "\\\\, 92"})
  void aDelimiterMayBeAnEscape(String typed, int code) throws IOException {
    write("in", "a" + (char) code + "b");

    assertThat(run("@in @out --delimiter " + typed)).isZero();

    assertThat(parts("out")).isEqualTo("1\ta\n2\tb\n");
  }
}
