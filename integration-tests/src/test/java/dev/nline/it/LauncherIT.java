package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The launcher and the templates. {@link DocsIT} builds a generated project outside the checkout.
 */
class LauncherIT {
  private static Sandbox sandbox;
  private static Shell shell;

  @BeforeAll
  static void copyTheCheckout(@TempDir Path home) throws Exception {
    sandbox = new Sandbox(home);
    shell = sandbox.shell;
  }

  @Test
  void worksFromAnyFolderThroughALinkAndInTheCLocale() throws Exception {
    String script =
        "mkdir -p ../elsewhere/in && cd ../elsewhere && ln -s ../nline/nline link"
            + " && echo 7 >\"in/$(printf 'caf\\303\\251')\" && LC_ALL=C ./link parity in out";
    assertThat(shell.run(script).succeeded())
        .contains("in/café", "odd   7")
        .doesNotContain("building");
  }

  @Test
  void buildsWhereNoLinkCanBeMadeAndPastTheLockOfADeadRun() throws Exception {
    String script =
        "mkdir ../no-links && printf '#!/bin/sh\\nexit 1\\n' >../no-links/ln && chmod +x ../no-links/ln"
            + " && sh -c 'echo $$' >.build-lock && rm -f nline-parity/target/classes-*"
            + " && PATH=\"$PWD/../no-links:$PATH\" ./nline parity docs/samples/one-to-nineteen.txt -";

    assertThat(shell.run(script).succeeded()).contains("odd\t100");
    assertThat(sandbox.checkout.resolve(".build-lock")).doesNotExist();
  }

  @Test
  void aCommandGetsTheUsersLocale() throws Exception {
    String echo =
        " ./nline recipes pipe --command 'echo ${LC_ALL-unset}' -n 9 docs/samples/items.txt - 2>/dev/null";

    assertThat(shell.run("LC_ALL=C" + echo + "; unset LC_ALL LC_CTYPE LANG;" + echo).succeeded())
        .isEqualTo("C\nunset\n");
  }

  @Test
  void aCommandGetsTheUsersVariablesAndTheJvmTheUsersCollector() throws Exception {
    String script = Files.readString(sandbox.checkout.resolve("nline"));
    assertThat(
            Pattern.compile("(?m)(?:^|[ ;]|for )([a-z_]+)(?:=| in \")")
                .matcher(script.replaceAll("(?m)^ *#.*", ""))
                .results()
                .map(found -> found.group(1)))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("_nl_"));

    assertThat(
            shell
                .run(
                    "root=/data mode=train _JAVA_OPTIONS=-XX:+UseSerialGC ./nline recipes pipe --quiet --command 'echo $root $mode' -n 9 docs/samples/items.txt -")
                .succeeded())
        .endsWith("/data train\n");
  }

  @Test
  void aNewJobJoinsTheBuildAndIsRebuiltWhenItChanges() throws Exception {
    shell.run("./nline new odd-and-even-sums --from parity").succeeded();
    String run = "./nline odd-and-even-sums docs/samples/one-to-nineteen.txt sums --overwrite";
    assertThat(shell.run(run).succeeded())
        .contains("building", "odd-and-even-sums: done", "odd   100");

    Path reducer =
        sandbox.checkout.resolve(
            "nline-odd-and-even-sums/src/main/java/dev/nline/oddandevensums/OddAndEvenSumsReducer.java");
    Files.writeString(reducer, Files.readString(reducer).replace("? \"odd\"", "? \"left\""));
    assertThat(shell.run(run).succeeded()).contains("left  100");
  }

  @Test
  void aPlainProgramRunsWhileATemplateIsHalfEdited() throws Exception {
    Path broken = sandbox.checkout.resolve("nline-parity/src/main/java/dev/nline/parity/Half.java");
    Files.writeString(broken, "class Half {");
    try {
      assertThat(
              shell
                  .run(
                      "./nline run docs/src/main/java/dev/nline/classic/WordCountDriver.java docs/samples/to-be.txt plain-out")
                  .succeeded())
          .contains("job 1 (word count)");
    } finally {
      Files.delete(broken);
    }
  }

  @Test
  void aDamagedArchiveOrAnOptionAgainstItCostsOnlyTime() throws Exception {
    String parity = "./nline parity docs/samples/one-to-nineteen.txt - --quiet";
    String sums = shell.run(parity).succeeded();
    assertThat(sums).isEqualTo("odd\t100\neven\t90\n");
    File archive =
        FileUtils.listFiles(
                sandbox.checkout.resolve("nline-parity/target").toFile(),
                new String[] {Runtime.version().feature() < 25 ? "jsa" : "aot"},
                false)
            .iterator()
            .next();
    assertThat(archive.length()).isGreaterThan(1 << 20);

    assertThat(shell.run("JAVA_OPTS=-Xshare:off " + parity).succeeded()).isEqualTo(sums);
    assertThat(archive.setWritable(true)).isTrue();
    try (java.io.RandomAccessFile file = new java.io.RandomAccessFile(archive, "rw")) {
      file.seek(file.length() - 100_000);
      file.write("damage".getBytes(UTF_8));
      assertThat(shell.run(parity).succeeded()).isEqualTo(sums);
      file.seek(1 << 16);
      file.write(new byte[1 << 20]);
      assertThat(shell.run(parity).succeeded()).isEqualTo(sums);
      file.setLength(1 << 19);
      assertThat(shell.run(parity).succeeded()).isEqualTo(sums);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "new ../up, name",
    "new Upper, name",
    "new class, name",
    "new cluster, name",
    "new resume, name",
    "new a--b, name",
    "new parity, exists",
    "new fresh --dir docs, exists",
    "new fresh --from common, --from",
    "new fresh --from parity --exercise, --exercise",
    "new fresh --package com.class, keyword",
    "new fresh --package 'a/../b', --package",
    "nonsense, Jobs:"
  })
  void refuses(String words, String complaint) throws Exception {
    Shell.Ended ended = shell.run("./nline " + words);
    assertThat(ended.status()).isIn(1, 2);
    assertThat(ended.output()).contains(complaint);
    assertThat(sandbox.checkout.resolve("nline-fresh")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aClusterRunThatIsInterruptedOrKilledStopsEverything(boolean isKilled) throws Exception {
    // The first of the two also has spaces in its temporary folder and its JDK's path.
    String spaces =
        "mkdir \"$TMPDIR/my tmp\" && ln -s \"$JAVA_HOME\" '../my jdk' && export TMPDIR=\"$TMPDIR/my tmp\" JAVA_HOME=\"$PWD/../my jdk\" && ";
    Process process =
        shell.start(
            (isKilled ? "" : spaces)
                + "exec ./nline cluster parity docs/samples/one-to-nineteen.txt stopped -n 1");
    List<ProcessHandle> containers = new ArrayList<>();
    Shell.await(
        () -> {
          process
              .descendants()
              .filter(child -> child.info().commandLine().orElse("").contains("container_"))
              .forEach(containers::add);
          return !process.isAlive()
              || containers.stream()
                  .anyMatch(child -> child.info().command().orElse("").endsWith("java"));
        });

    if (isKilled) {
      process.destroyForcibly().waitFor();
      Shell.await(
          () -> shell.temp.toFile().list((folder, name) -> name.startsWith("nline")).length == 0);
      shell
          .run("./nline parity docs/samples/one-to-nineteen.txt stopped && rm -r stopped")
          .succeeded();
    } else {
      process.destroy();
      assertThat(shell.finish(process).output()).endsWith("parity: interrupted\n");
      assertThat(shell.temp.resolve("my tmp")).isEmptyDirectory();
    }
    assertThat(containers).isNotEmpty().noneMatch(child -> child.info().command().isPresent());
    assertThat(shell.temp).isDirectoryNotContaining("glob:**/*{nline,jetty}*");
    assertThat(sandbox.checkout).isDirectoryNotContaining("glob:**/{stopped,.nline*}");
  }
}
