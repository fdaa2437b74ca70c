package dev.nline.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceProgramTest {
  private static final Charset GBK = Charset.forName("GBK");
  private static final String DRIVER =
      """
      import org.apache.hadoop.fs.Path;
      import org.apache.hadoop.io.Text;
      import org.apache.hadoop.mapreduce.Job;
      import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
      public class Main {
        public static void main(String[] args) throws Exception {
          Job job = Job.getInstance();
          new Text("a").set("b");
          FileOutputFormat.setOutputPath(job, new Path(args[1]));
        }
      }""";

  private Sources sources;

  @BeforeEach
  void start(@TempDir Path folder) {
    sources = new Sources(folder);
  }

  @Test
  void aFileGetsTheSourcesThatItNeedsAndNoOthers() throws Exception {
    sources
        .write(
            "src/lab/one/Main.java",
            "package lab.one; public class Main { lab.text.Clean c; Second s; String n = \"lab.one.Named\"; }")
        .write("src/lab/one/Helpers.java", "package lab.one; class First {} class Second {}")
        .write("src/lab/one/Named.java", "package lab.one; class Named {}")
        .write("src/lab/one/Chosen.java", "package lab.one; class Chosen {}")
        .write("src/lab/one/Draft.java", "package lab.one; class Draft { Missing m }")
        .write("src/lab/text/Clean.java", "package lab.text; public class Clean {}")
        .write(
            "src/lab/text/Other.java",
            "package lab.text; // 注释\npublic class Other { Missing m; }",
            GBK);

    assertThat(sources.compile("src/lab/one/Main.java", "Chosen").classes())
        .containsOnly(
            "lab.one.Main",
            "lab.one.First",
            "lab.one.Second",
            "lab.one.Named",
            "lab.one.Chosen",
            "lab.text.Clean");
  }

  @Test
  void pastedFilesMayLieInOneFolderWhateverTheirPackages() throws Exception {
    sources
        .write("Main.java", "package a.b; public class Main { c.Clean c; }")
        .write("Clean.java", "\ufeffpackage c; public class Clean {}");

    assertThat(sources.compile("Main.java").classes()).containsOnly("a.b.Main", "c.Clean");
  }

  @Test
  void anEncodingComesFromTheOptionOrThePomAndIsNeverGuessed() throws Exception {
    sources.write("lab/src/Main.java", "class Main {\n// 按制表符切分\n}", GBK);

    assertThatThrownBy(() -> sources.compile("lab/src/Main.java"))
        .hasMessageContainingAll("Main.java:2: is not valid UTF-8", "--source-encoding GBK");
    assertThat(sources.compileIn(GBK, "lab/src/Main.java").classes()).containsOnly("Main");
    sources
        .write(
            "pom.xml",
            "<project><properties><project.build.sourceEncoding>GBK</project.build.sourceEncoding></properties></project>")
        .write("lab/pom.xml", "<project><parent/></project>");
    assertThat(sources.compile("lab/src/Main.java").classes()).containsOnly("Main");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mapreduce.lib.output.File          | mapred.File             | In Main.java, import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat in place of org.apache.hadoop.mapred.FileOutputFormat
          org.apache.hadoop.io.Text          | org.w3c.dom.Text        | In Main.java, import org.apache.hadoop.io.Text in place of org.w3c.dom.Text
          org.apache.hadoop.io.Text          | javax.xml.soap.Text     | In Main.java, import org.apache.hadoop.io.Text in place of javax.xml.soap.Text
          org.apache.hadoop.fs.Path          | java.nio.file.Path      | In Main.java, import org.apache.hadoop.fs.Path in place of java.nio.file.Path
          import org.apache.hadoop.io.Text;  | /* no import */         | In Main.java, import org.apache.hadoop.io.Text
          public class                       | import sun.x.Y; class   | Main.java:5 imports a class that is never used, so delete that line
          Job job                            | com.x.Y y; Job job      | If a library has the missing package, put --lib JAR or --lib GROUP:ARTIFACT:VERSION before the program
          public class                       | @lombok.Data class      | Put --lib org.projectlombok:lombok:1.18.48 before the program
          new Text                           | new Txet                | location: class Main
          .set(                              | .sett(                  | location: class org.apache.hadoop.io.Text
          """)
  void anErrorEndsInTheAdviceThatFitsItOrInNone(String right, String wrong, String lastLine)
      throws Exception {
    sources.write("Main.java", DRIVER.replace(right, wrong));

    String message = catchThrowable(() -> sources.compile("Main.java")).getMessage();

    assertThat(message).contains("Main.java:").endsWith(lastLine);
  }

  @Test
  void aPomGivesItsLibrariesInVersionsThatFitTheKit() throws Exception {
    sources
        .write(
            "pom.xml",
            """
            <project><properties><v>2</v></properties><dependencyManagement><dependencies>
            <dependency><groupId>a</groupId><artifactId>managed</artifactId><version>${v}</version></dependency>
            </dependencies></dependencyManagement></project>""")
        .write(
            "lab/pom.xml",
            """
            <project><parent/><dependencies>
            <dependency><groupId>a</groupId><artifactId>managed</artifactId></dependency>
            <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>2.7.2</version></dependency>
            <dependency><groupId>org.apache.hadoop</groupId><artifactId>hadoop-aws</artifactId><version>2.7.2</version></dependency>
            <dependency><groupId>org.apache.avro</groupId><artifactId>avro-mapred</artifactId><version>1.7.7</version><classifier>hadoop2</classifier></dependency>
            <dependency><groupId>xalan</groupId><artifactId>xalan</artifactId><version>2.6.0</version></dependency>
            <dependency><groupId>org.projectlombok</groupId><artifactId>lombok</artifactId><version>1.16.2</version></dependency>
            </dependencies></project>""");

    assertThat(
            Pom.above(sources.folder().resolve("lab/src").toFile(), warning -> {})
                .orElseThrow()
                .dependencies(false))
        .containsExactly(
            new Dependency("a", "managed", "2", ""),
            new Dependency("org.apache.hadoop", "hadoop-aws", VersionInfo.getVersion(), ""),
            new Dependency("org.apache.avro", "avro-mapred", Dependency.AVRO_VERSION, ""),
            Dependency.LOMBOK);
    assertThat(org.apache.avro.Schema.class.getPackage().getImplementationVersion())
        .startsWith(StringUtils.substringBeforeLast(Dependency.AVRO_VERSION, "."));
  }

  @Test
  void aMissingClassIsLookedForInGradlesFileInASiblingModuleAndInAJar() throws Exception {
    String main = "app/src/main/java/Main.java";
    sources
        .write(main, "class Main { lab.text.Clean c; }")
        .write(
            "app/build.gradle",
            "implementation 'a.b:c:1.2'\ncompile group: 'd', name: 'e', version: '3'\ntestImplementation 'f:g:4'\napi(\"org.apache.hadoop:hadoop-client:2.7.2\")");
    assertThatThrownBy(() -> sources.compile(main))
        .hasMessageEndingWith("\n  --lib a.b:c:1.2 --lib d:e:3");

    sources.write(
        "common/src/main/java/lab/text/Clean.java", "package lab.text; public class Clean {}");
    assertThatThrownBy(() -> sources.compile(main))
        .hasMessageContaining("--lib " + sources.folder() + "/common/src/main/java ");

    Path jar = Files.createDirectory(sources.folder().resolve("app/lib")).resolve("my text.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry("lab/text/Clean.class"));
    }
    assertThatThrownBy(() -> sources.compile(main)).hasMessageContaining("--lib '" + jar + "' ");
  }

  @Test
  void theCodeThatIsAdvisedForCopyMergeCompiles() throws Exception {
    String code =
        "import org.apache.hadoop.fs.*; class Main { void merge(FileSystem fs, Path folder, Path file) throws Exception { %s } }";
    sources.write(
        "Main.java",
        code.formatted("FileUtil.copyMerge(fs, folder, fs, file, false, null, null);"));
    String message = catchThrowable(() -> sources.compile("Main.java")).getMessage();

    sources.write("Main.java", code.formatted(StringUtils.substringAfterLast(message, "\n")));

    assertThat(sources.compile("Main.java").classes()).containsOnly("Main");
  }

  @Test
  void aMissingClassOfTheSamePackageIsFoundInItsSiblingModule() throws Exception {
    sources
        .write("app/pom.xml", "<project/>")
        .write("app/src/main/java/Main.java", "class Main { Parser p; }")
        .write("another/src/main/java/Other.java", "class Other {}")
        .write("common/src/main/java/Parser.java", "class Parser {}");

    assertThatThrownBy(() -> sources.compile("app"))
        .hasMessageContaining("--lib " + sources.folder() + "/common/src/main/java ");
  }
}
