package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The jars of {@code nline jar}, on Hadoop 3.3. They run on the Java 8 that JAVA8_HOME names or,
 * with none, on this Java.
 */
class OlderJavasIT {
  private static final String CLASSIC = "docs/src/main/java/dev/nline/classic";

  private static Sandbox sandbox;
  private static Shell shell;

  @BeforeAll
  static void fetchHadoop(@TempDir Path home) throws Exception {
    sandbox = new Sandbox(home);
    shell = sandbox.shell;
    String java8 = System.getenv("JAVA8_HOME");
    shell.environment.put(
        "OLD_JAVA", requireNonNullElse(java8, System.getProperty("java.home")) + "/bin/java");
    if (java8 != null) {
      assertThat(shell.run("\"$OLD_JAVA\" -version").succeeded()).contains("1.8.0");
    }
    Files.writeString(
        Files.createDirectory(home.resolve("hadoop")).resolve("pom.xml"),
        """
        <project>
          <modelVersion>4.0.0</modelVersion>
          <groupId>test</groupId><artifactId>hadoop</artifactId><version>1</version>
          <dependencies>
            <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>3.3.6</version></dependency>
          </dependencies>
        </project>
        """);
    shell
        .run(
            "mvn -B -q -f ../../hadoop org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies")
        .succeeded();
    shell
        .run(
            "gzip <docs/samples/one-to-nineteen.txt >numbers.gz && gzip <docs/samples/ten-rows.tsv >rows.gz")
        .succeeded();
  }

  /**
   * Hadoop 3.3 logs in with a call that JDK 24 has taken away, so that leaves only a real Java 8.
   */
  private static Shell.Ended hadoopJar(String arguments) throws Exception {
    assumeTrue(System.getenv("JAVA8_HOME") != null || Runtime.version().feature() < 23);
    return shell.run(
        "\"$OLD_JAVA\" -Djava.io.tmpdir=\"$TMPDIR\" -Dlog4j.configuration=\"$HADOOP_LOG\" -cp '../../hadoop/target/dependency/*' org.apache.hadoop.util.RunJar "
            + arguments);
  }

  private static void write(String name, String text) throws IOException {
    FileUtils.write(sandbox.checkout.resolve(name).toFile(), text, UTF_8);
  }

  @Test
  void parityReadsGzip() throws Exception {
    assertThat(shell.run("./nline jar parity parity.jar").succeeded())
        .endsWith("\nhadoop jar parity.jar\n");

    assertThat(hadoopJar("parity.jar numbers.gz - -n 3 --quiet --check").succeeded())
        .isEqualTo("odd\t100\neven\t90\n");
  }

  @Test
  void theWordCountFindsChineseWords() throws Exception {
    write("chinese.txt", "我们学习。我们喜欢学习！\n");
    shell.run("./nline jar wordcount words.jar").succeeded();

    assertThat(hadoopJar("words.jar chinese.txt - --words natural --quiet").succeeded())
        .isEqualTo("喜欢\t1\n学习\t2\n我们\t2\n");
  }

  @Test
  void aCommandAsTheMapperIsRefusedBeforeItsJobStarts() throws Exception {
    shell.run("./nline jar recipes recipes.jar").succeeded();

    assertThat(hadoopJar("recipes.jar pipe --command 'touch ran' numbers.gz out-pipe").refused())
        .contains("needs Java 11", "--java 11");
    assertThat(sandbox.checkout.resolve("ran")).doesNotExist();
  }

  @Test
  void aPlainProgramGetsOnlyItsOwnClassesAndNoMainClass() throws Exception {
    assertThat(shell.run("./nline jar " + CLASSIC + " classic.jar").succeeded())
        .endsWith("\nhadoop jar classic.jar dev.nline.classic.WordCountDriver\n");

    assertThat(shell.run("jar tf classic.jar | grep -c class$").succeeded()).isEqualTo("3\n");
    hadoopJar("classic.jar dev.nline.classic.WordCountDriver docs/samples/ten-rows.tsv out-classic")
        .succeeded();
    assertThat(sandbox.checkout.resolve("out-classic/part-r-00000"))
        .content()
        .contains("java\t11\n");
  }

  @Test
  void aPlainProgramWithTheKitsFormatGetsTheKit() throws Exception {
    shell
        .run(
            "mkdir ../exact && cp "
                + CLASSIC
                + "/[A-Z]*.java ../exact && sed -i.bak 's/(NLineInputFormat.class/(dev.nline.input.ExactNLineInputFormat.class/' ../exact/WordCountDriver.java && ./nline jar ../exact exact.jar")
        .succeeded();

    hadoopJar("exact.jar dev.nline.classic.WordCountDriver rows.gz out-exact").succeeded();
    assertThat(sandbox.checkout.resolve("out-exact/part-r-00000")).content().contains("java\t11\n");
  }

  @Test
  void aProgramFindsItsLibrariesAndResources() throws Exception {
    write("../lab/note.txt", "ab");
    write(
        "../lab/Lab.java",
        """
        public class Lab {
          public static void main(String[] args) throws Exception {
            String note = new java.util.Scanner(Lab.class.getResourceAsStream("note.txt")).next();
            System.out.println(org.apache.commons.lang.StringUtils.reverse(note) + org.apache.commons.csv.CSVFormat.DEFAULT.format("a,b"));
          }
        }
        """);
    shell
        .run("./nline jar --lib org.apache.commons:commons-csv:1.10.0 ../lab/Lab.java lab.jar")
        .succeeded();

    assertThat(hadoopJar("lab.jar Lab").succeeded()).isEqualTo("ba\"a,b\"\n");
  }

  @Test
  void whatJava8LacksIsRefusedAndTheEarlierJarStays() throws Exception {
    write(
        "../newer/Newer.java",
        "class Newer {\n public static void main(String[] args) { args[0].strip(); } }");
    shell.run("./nline jar --java 11 ../newer newer.jar && cp newer.jar earlier.jar").succeeded();

    assertThat(shell.run("./nline jar ../newer newer.jar").refused())
        .contains("Newer.java:2", "--java 11");
    assertThat(sandbox.checkout.resolve("newer.jar"))
        .hasSameBinaryContentAs(sandbox.checkout.resolve("earlier.jar"));
  }

  @Test
  void eachStandInDoesWhatJavaDoes() throws Exception {
    write(
        "../probe/Start.java",
        """
        public class Start {
          public static void main(String[] args) throws Exception {
            Object ofTheKit = dev.nline.input.InputSettings.class;
            dev.nline.internal.probe.StandInProbe.main(args);
          }
        }
        """);
    String real =
        shell
            .run(
                "javac --release 17 -d ../probe-classes nline-common/run/src/test/resources/StandInProbe.java && java -cp ../probe-classes dev.nline.internal.probe.StandInProbe")
            .succeeded();
    shell.run("./nline jar --lib ../probe-classes ../probe probe.jar").succeeded();

    assertThat(real.lines()).hasSizeGreaterThan(100);
    assertThat(shell.run("\"$OLD_JAVA\" -cp probe.jar Start").succeeded()).isEqualTo(real);
  }
}
