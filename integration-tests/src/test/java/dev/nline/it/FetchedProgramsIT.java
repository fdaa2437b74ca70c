package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A small jar of our own lies in the Maven repository, under the names of Hadoop's two tools. */
class FetchedProgramsIT {
  private static Sandbox sandbox;
  private static Shell shell;

  @BeforeAll
  static void installTools(@TempDir Path home) throws Exception {
    sandbox =
        new Sandbox(
            home,
            "org/apache/hadoop/hadoop-streaming",
            "org/apache/hadoop/hadoop-mapreduce-examples");
    shell = sandbox.shell;
    for (String tool : List.of("hadoop-streaming", "hadoop-mapreduce-examples")) {
      Path folder =
          Files.createDirectories(
              sandbox.repository.resolve(
                  "org/apache/hadoop/" + tool + "/" + VersionInfo.getVersion()));
      Path files = folder.resolve(tool + "-" + VersionInfo.getVersion());
      Files.writeString(
          Path.of(files + ".pom"),
          "<project><modelVersion>4.0.0</modelVersion><groupId>org.apache.hadoop</groupId><artifactId>%s</artifactId><version>%s</version></project>"
              .formatted(tool, VersionInfo.getVersion()));
      Files.writeString(
          sandbox.checkout.resolve("Echo.java"),
          """
          public class Echo {
            org.apache.hadoop.util.Tool takesSettings = (org.apache.hadoop.util.Tool) (Object) null;

            public static void main(String[] args) {
              System.out.println("%s got " + java.util.List.of(args));
            }
          }
          """
              .formatted(tool));
      shell
          .run(
              "javac -proc:none -cp \"$HADOOP_JARS\" Echo.java && jar cfe '"
                  + files
                  + ".jar' Echo Echo.class")
          .succeeded();
    }
  }

  @Test
  void aToolIsFoundByItsWordOrItsCoordinates() throws Exception {
    assertThat(shell.run("./nline run streaming -D a=b -mapper 'wc -l'").succeeded())
        .contains("hadoop-streaming got [-D, a=b, -mapper, wc -l]");
    assertThat(shell.run("./nline run examples pi").succeeded())
        .contains("hadoop-mapreduce-examples got [pi]");
    assertThat(
            shell
                .run("./nline run org.apache.hadoop:hadoop-streaming:" + VersionInfo.getVersion())
                .succeeded())
        .contains("hadoop-streaming got []");
  }

  @Test
  void aFolderOfThatNameComesFirst() throws Exception {
    assertThat(shell.run("mkdir -p own/examples && cd own && ../nline run examples").refused())
        .contains("holds no .java file");
  }

  @Test
  void aJarThatMavenCannotFetchIsNamed() throws Exception {
    assertThat(shell.run("./nline run dev.nline:no-such-tool:1").refused())
        .contains(
            "Maven cannot fetch dev.nline:no-such-tool:1", "nline run DIR/no-such-tool-1.jar");
  }

  @Test
  void aPythonFileGetsTheCommandThatRunsIt() throws Exception {
    assertThat(shell.run("touch map.py && ./nline run map.py").refused())
        .contains("nline run streaming -files map.py -mapper 'python3 map.py'");
  }

  @Test
  void theCoursesCommandsWorkInTheShell() throws Exception {
    Files.writeString(
        sandbox.checkout.resolve("course.sh"),
        """
        mkdir -p lab/streaming && cd lab
        mapred streaming -input one
        hadoop jar $HADOOP_HOME/share/hadoop/tools/lib/hadoop-streaming-*.jar --verbose
        yarn jar $HADOOP_HOME/share/hadoop/mapreduce/hadoop-mapreduce-examples-3.3.6.jar pi
        """);

    assertThat(shell.run("./nline cluster shell -c 'sh -e course.sh'").succeeded())
        .contains(
            "hadoop-streaming got [-input, one]",
            "hadoop-streaming got [--verbose]",
            "hadoop-mapreduce-examples got [pi]");
  }
}
