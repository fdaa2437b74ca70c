package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code nline cluster shell}, on a machine that has another Hadoop installed. */
class ClusterShellIT {
  private static final String CLASSIC = "docs/src/main/java/dev/nline/classic";
  private static final String SHELL = "./nline cluster shell";

  private static Path home;
  private static Shell shell;

  @BeforeAll
  static void installAnotherHadoop(@TempDir Path folder) throws Exception {
    home = folder;
    shell = new Sandbox(home).shell;
    Path installed = Files.createDirectories(home.resolve("installed"));
    for (String site : List.of("core", "hdfs", "mapred", "yarn")) {
      Files.writeString(installed.resolve(site + "-site.xml"), "whoever reads this fails");
    }
    Path command = Files.writeString(installed.resolve("hdfs"), "#!/bin/sh\necho installed\n");
    assertThat(command.toFile().setExecutable(true)).isTrue();
    Files.writeString(installed.resolve(".bashrc"), "PATH=" + installed + ":$PATH\n");
    for (String name : List.of("HADOOP_CONF_DIR", "HADOOP_CLASSPATH", "HADOOP_HOME")) {
      shell.environment.put(name, installed.toString());
    }
    shell.environment.put("HADOOP_USER_NAME", "hdfs");
  }

  private static void assertNothingIsLeft(List<ProcessHandle> processes) throws Exception {
    Shell.await(() -> shell.temp.toFile().list().length == 0);
    Shell.await(() -> processes.stream().allMatch(process -> process.info().command().isEmpty()));
    assertThat(processes).isNotEmpty();
  }

  @Nested
  class Inside {
    private static OpenShell inside;
    private static String hdfs;

    @BeforeAll
    static void start() throws Exception {
      try (ServerSocket free = new ServerSocket(0)) {
        hdfs = "hdfs://localhost:" + free.getLocalPort();
      }
      inside = new OpenShell(shell, SHELL + " -D dfs.blocksize=64k -D fs.defaultFS=" + hdfs);
      inside.run("hdfs dfs -put docs/samples/four-lines.txt rows").succeeded();
    }

    @AfterAll
    static void exitHasItsStatusAndLeavesNothing() throws Exception {
      List<ProcessHandle> processes = inside.process.descendants().toList();
      String folder = inside.run("dirname $HADOOP_HOME").succeeded().strip();
      Process editor =
          new ProcessBuilder("sh", "-c", "read line; :", folder + "/yarn/container_1/syslog")
              .start();

      assertThat(inside.endWith("exit 7").status()).isEqualTo(7);
      assertNothingIsLeft(processes);
      editor.getOutputStream().close();
      assertThat(editor.waitFor())
          .as("the status of a program that shows a container's log")
          .isZero();
    }

    @Test
    void hadoopsOwnCommandsShowTheCluster() throws Exception {
      assertThat(inside.run("hdfs getconf -confKey dfs.blocksize").succeeded()).isEqualTo("64k\n");
      assertThat(inside.run("$HADOOP_HOME/bin/hadoop fs -stat %o rows").succeeded())
          .isEqualTo("65536\n");
      assertThat(inside.run("hdfs dfsadmin -report").succeeded()).contains("Live datanodes (3)");
      assertThat(inside.run("hdfs fsck rows -files -blocks").succeeded()).contains("is HEALTHY");
      assertThat(inside.run("yarn node -list").succeeded()).contains("Total Nodes:2");
      assertThat(
              inside
                  .run("java -cp $(hadoop classpath) org.apache.hadoop.fs.FsShell -cat rows")
                  .succeeded())
          .startsWith("Rich learning form");
    }

    @Test
    void hdfsHasTheAddressThatWasAskedForAndALocalFileIsNotOnIt() throws Exception {
      assertThat(inside.run("hdfs dfs -ls " + hdfs + "/user").succeeded()).contains("Found 1");
      assertThat(inside.run("nline wordcount pom.xml none").refused())
          .contains("folder on " + hdfs);
    }

    @Test
    void noLibraryOfTheTestsPassesForOneOfHadoops() throws Exception {
      assertThat(inside.run("ls $HADOOP_HOME/lib").succeeded())
          .contains("hadoop-common")
          .doesNotContain("junit", "assertj", "picocli", "nline");
    }

    @Test
    void aCommandThatIsNotThereSaysSoInOneLine() throws Exception {
      for (String command : List.of("hdfs namenode -format", "mapred pipes", "stop-all.sh")) {
        Shell.Ended ended = inside.run(command);

        assertThat(ended.status()).isEqualTo(127);
        assertThat(ended.output()).hasLineCount(1).contains(" not ");
      }
    }

    @Test
    void withoutTheKeyHdfsRefusesFsckToo() throws Exception {
      String port = inside.run("hdfs getconf -confKey dfs.namenode.http-address").succeeded();

      assertThat(inside.run("KRB5KEYTAB=/dev/null hdfs dfs -cat rows").status()).isNotZero();
      assertThat(new Browser().open("http://" + port.strip() + "/fsck?path=/").statusCode())
          .isEqualTo(401);
    }

    @Test
    void aJarWithNoSetJarByClassFailsAndItsLogsSayWhy() throws Exception {
      inside
          .run(
              ("mkdir -p ../no-jar && cp %s/[A-Z]*.java ../no-jar && sed -i.old /setJarByClass/d ../no-jar/*.java"
                      + " && javac -cp $(hadoop classpath) -d ../no-jar ../no-jar/*.java && jar cf no.jar -C ../no-jar dev")
                  .formatted(CLASSIC))
          .succeeded();

      Shell.Ended job = inside.run("hadoop jar no.jar dev.nline.classic.WordCountDriver rows none");

      assertThat(job.status()).isOne();
      assertThat(job.output()).contains("TabMapper not found");
      String id = job.output().replaceAll("(?s).*Submitted application application(\\w+).*", "$1");
      assertThat(inside.run("yarn application -list -appStates ALL").succeeded()).contains(id);
      assertThat(inside.run("mapred job -status job" + id).succeeded()).contains("FAILED");
      Shell.await(
          () ->
              inside
                  .run("yarn logs -applicationId application" + id)
                  .output()
                  .contains("TabMapper not found"));
      List<String> links =
          Pattern.compile("http://\\S+")
              .matcher(inside.greeting)
              .results()
              .map(MatchResult::group)
              .toList();
      assertThat(links).hasSize(2);
      for (String link : links) {
        Shell.await(() -> new Browser().open(link).body().contains(id));
      }
    }

    @Test
    void itsOwnHdfsIsNoOtherMachineAndALoginByNameGetsTheFix() throws Exception {
      Files.writeString(
          home.resolve("Login.java"),
          "public class Login { public static void main(String[] args) throws Exception { org.apache.hadoop.fs.FileSystem.get(new java.net.URI(\"%s\"), new org.apache.hadoop.conf.Configuration(), \"hadoop\").exists(new org.apache.hadoop.fs.Path(\"/\")); } }"
              .formatted(hdfs));

      assertThat(inside.run("nline run " + home + "/Login.java").refused())
          .contains("leave out the name")
          .doesNotContain("another machine");
    }

    @Test
    void theKitsCommandsUseThatCluster() throws Exception {
      assertThat(inside.run("nline wordcount rows counted").succeeded())
          .contains("submitted application_");
      assertThat(
              inside
                  .run("nline run --trace --check " + CLASSIC + "/WordCountDriver.java rows plain")
                  .succeeded())
          .contains("submitted application_", "?token=", "(0, Rich learning form)");

      inside
          .run("nline run --overwrite " + CLASSIC + "/WordCountDriver.java rows plain")
          .succeeded();
      assertThat(inside.run("hdfs dfs -cat 'counted/part*' 'plain/part*'").succeeded())
          .contains("learning\t2", "Rich learning form\t1");
    }
  }

  @Nested
  class Ending {
    private List<ProcessHandle> processes = List.of();

    @AfterEach
    void nothingIsLeft() throws Exception {
      if (!processes.isEmpty()) {
        assertNothingIsLeft(processes);
      }
    }

    @Test
    void byKill9() throws Exception {
      Process process = shell.start("exec " + SHELL + " -c 'touch ../started; sleep 1000; true'");
      Shell.await(() -> !process.isAlive() || Files.exists(home.resolve("my work/started")));
      processes = process.descendants().toList();

      assertThat(process.destroyForcibly().waitFor()).isEqualTo(128 + 9);
    }

    @Test
    void byKill9OfItsProcessGroupWhileAJobRuns() throws Exception {
      assumeTrue(shell.run("command -v setsid").status() == 0);
      Process process =
          shell.start(
              "exec setsid "
                  + SHELL
                  + " -c 'hdfs dfs -put pom.xml; nline recipes pipe --command \"sleep 1000\" pom.xml out'");
      Shell.await(
          () ->
              !process.isAlive()
                  || process
                      .descendants()
                      .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
      processes = process.descendants().toList();

      new ProcessBuilder("sh", "-c", "kill -9 -" + process.pid()).start().waitFor();

      assertThat(process.waitFor()).isEqualTo(128 + 9);
    }

    @Test
    void byCtrlCAtTheStart() throws Exception {
      Process terminal = inTerminal("");
      awaitText("starting MiniDFS");
      Shell.await(() -> shell.temp.toFile().list().length > 0);
      processes = terminal.descendants().toList();

      type(terminal, "\3");

      assertThat(shell.finish(terminal).output()).doesNotContain("hadoop>", "Exception");
    }

    @Test
    void byClosingTheTerminalButNotByCtrlCAtThePrompt() throws Exception {
      Process terminal = inTerminal("");
      awaitText("hadoop> ");
      processes = terminal.descendants().toList();

      type(terminal, "\3");
      awaitText("^C");
      type(terminal, "hdfs dfs -test -d . && echo still $((6 * 7)) || echo still not\n");
      Shell.await(() -> shell.output().matches("(?s).*[\\r\\n]still .*"));

      assertThat(shell.output()).contains("still 42").doesNotContain("installed");
      terminal.destroyForcibly();
    }

    @Test
    void byCtrlCInAScriptOnlyAfterItsTrap() throws Exception {
      Process terminal =
          inTerminal(
              " -c \"trap \\\"hdfs dfs -test -d . && echo SAVED\\\" INT; echo READY; sleep 100\"");
      awaitText("READY");
      processes = terminal.descendants().toList();
      Shell.await(
          () ->
              terminal
                  .descendants()
                  .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
      type(terminal, "\3");
      assertThat(shell.finish(terminal).output()).contains("SAVED");
    }

    private Process inTerminal(String options) throws Exception {
      assumeTrue(
          shell.run("env --default-signal script --version && test -x /bin/bash").status() == 0);
      // A build that was started in the background would hand down "ignore Ctrl-C".
      return shell.start(
          "HOME=$HADOOP_HOME SHELL=/bin/bash exec env --default-signal script -qfec '"
              + SHELL
              + options
              + "' /dev/null");
    }

    private void awaitText(String text) throws Exception {
      Shell.await(() -> shell.output().contains(text));
    }

    private void type(Process terminal, String keys) throws Exception {
      terminal.getOutputStream().write(keys.getBytes(UTF_8));
      terminal.getOutputStream().flush();
    }
  }
}
