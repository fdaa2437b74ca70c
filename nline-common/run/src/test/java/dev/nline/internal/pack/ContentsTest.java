package dev.nline.internal.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nline.internal.program.ProgramFiles;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentsTest {
  @TempDir Path folder;

  private Contents contents;

  @BeforeEach
  void start() throws IOException {
    contents = new Contents(folder.resolve("contents").toFile());
  }

  private List<String> packed() throws IOException {
    new JarTarget(folder + "/made.jar").write(contents);
    try (JarFile jar = new JarFile(folder + "/made.jar")) {
      return jar.stream()
          .map(ZipEntry::getName)
          .filter(name -> !name.matches("META-INF/.*|.*/"))
          .toList();
    }
  }

  private File library(String name, String entry, int java) throws IOException {
    File jar = folder.resolve(name).toFile();
    FileUtils.forceMkdirParent(jar);
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar.toPath()))) {
      out.putNextEntry(new ZipEntry(entry));
      out.write(ByteBuffer.allocate(8).putInt(0xCAFEBABE).putInt(java + 44).array());
    }
    return jar;
  }

  private void addResourcesOf(String root, String namedMain, String... words) throws IOException {
    for (String name :
        List.of(
            "stop.txt",
            "lab/near.txt",
            "lab/texts.properties",
            "diary.txt",
            ".env",
            "Lab.java",
            "old.jar",
            "../outside.txt")) {
      FileUtils.touch(folder.resolve("work").resolve(root).resolve(name).normalize().toFile());
    }
    Resources.add(
        List.of(folder.resolve("work").resolve(root).toFile()),
        new ProgramFiles(List.of(), List.of(), List.of("lab.Lab"), namedMain),
        Set.of(words),
        contents);
  }

  @Test
  void librariesGoWholeIntoLibButHadoopDoesNot() throws IOException {
    contents.addLibrary(library("one/util.jar", "a/A.class", 8), 8);
    contents.addLibrary(library("two/util.jar", "META-INF/versions/11/B.class", 11), 8);
    contents.addLibrary(library("hadoop-core-1.2.1.jar", "org/apache/hadoop/fs/Path.class", 6), 8);

    assertThat(packed()).containsExactlyInAnyOrder("lib/util.jar", "lib/2-util.jar");
  }

  @Test
  void aLibraryForANewerJavaIsNamed() {
    assertThatThrownBy(() -> contents.addLibrary(library("new.jar", "a/A.class", 11), 8))
        .hasMessageContainingAll("new.jar", "--java 11");
    assertThatThrownBy(() -> contents.addLibrary(library("newest.jar", "a/A.class", 21), 8))
        .hasMessageContaining("Java 21")
        .hasMessageNotContaining("--java");
  }

  @Test
  void aWholeFolderNamedSrcHoldsOnlyResources() throws IOException {
    addResourcesOf("src", "Lab");
    assertThat(packed()).isEmpty();

    addResourcesOf("src", "");

    assertThat(packed())
        .containsExactlyInAnyOrder("stop.txt", "lab/near.txt", "lab/texts.properties", "diary.txt");
  }

  @Test
  void fromAnyOtherFolderOnlyNamedResourcesAreTaken() throws IOException {
    addResourcesOf("home", "", "diary.txt");
    assertThat(packed()).isEmpty();

    addResourcesOf(
        "home",
        "",
        "getResource",
        "/stop.txt",
        "near.txt",
        "lab.texts",
        ".env",
        "../outside.txt",
        "Lab.java");
    assertThat(packed())
        .containsExactlyInAnyOrder("stop.txt", "lab/near.txt", "lab/texts.properties");
  }

  @Test
  void onlyAJarIsReplaced() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.jar"), "mine");
    File document = library("essay.docx", "word/document.xml", 0);
    File library = library("util.jar", "a/A.class", 8);

    assertThatThrownBy(() -> new JarTarget(notes.toString())).hasMessageContaining("is no jar");
    assertThatThrownBy(() -> new JarTarget(document.getPath()))
        .hasMessageContaining("must end in .jar");
    assertThatThrownBy(() -> new JarTarget(library.getPath()).requireNoneOf(List.of(library)))
        .hasMessageContaining("that the program needs");
  }
}
