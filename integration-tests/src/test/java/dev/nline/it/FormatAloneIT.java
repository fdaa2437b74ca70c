package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A foreign project whose only dependency of the kit is the format. */
class FormatAloneIT {
  @Test
  void hasASmallJarThatRunsOnBothOfHadoopsClients(@TempDir Path home) throws Exception {
    Sandbox sandbox = new Sandbox(home);
    Path project = Files.createDirectories(sandbox.checkout.resolve("alone"));
    Path tests = Samples.CHECKOUT.resolve("integration-tests/src/test");
    Files.copy(tests.resolve("resources/format-alone-pom.xml"), project.resolve("pom.xml"));
    FileUtils.copyFileToDirectory(
        tests.resolve("java/dev/nline/it/FormatAlone.java").toFile(),
        project.resolve("src/main/java").toFile());
    Files.write(project.resolve("in.gz"), Samples.gzip(Samples.numbers(8, 9, "\n")));
    try (OutputStream out =
        new BZip2CompressorOutputStream(Files.newOutputStream(project.resolve("in.bz2")))) {
      out.write(Samples.numbers(8, 9, "\n"));
    }
    Files.write(project.resolve("in.zst"), Zstd.compress(Samples.numbers(8, 9, "\n")));
    Shell shell = sandbox.shell;
    Files.writeString(project.resolve("local.xml"), Samples.ownFolders(shell.temp));

    shell
        .run(
            "cd alone && mvn -B package shade:shade -Dnline.version=%s -Dhadoop.version=%s"
                .formatted(System.getProperty("nline.version"), VersionInfo.getVersion()))
        .succeeded();

    File jar = project.resolve("target/alone-1.jar").toFile();
    assertThat(jar.length()).isLessThan(4_000_000);
    try (JarFile content = new JarFile(jar)) {
      assertThat(content.stream().map(JarEntry::getName))
          .noneMatch(name -> name.matches("META-INF/services/.+|picocli/.*|.*\\.(so|dll|dylib)"));
    }
    shell.environment.put("SHADED", Samples.CHECKOUT + "/integration-tests/target/shaded-client/*");
    String run =
        "cd alone && java -cp \"$%s:target/alone-1.jar\" "
            + FormatAlone.class.getName()
            + " local.xml %s %s true";
    shell.run(run.formatted("SHADED", "in.gz", "a")).succeeded();
    shell.run(run.formatted("HADOOP_JARS", "in.bz2", "b")).succeeded();
    assertThat(shell.run("cat alone/[ab]/part-*").succeeded()).isEqualTo("0\t8\n2\t9\n".repeat(2));
    assertThat(shell.run(run.formatted("SHADED", "in.zst", "c")).output())
        .contains("in.zst", "Add the dependency com.github.luben:zstd-jni");
  }
}
