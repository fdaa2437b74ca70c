package dev.nline.internal.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.classes.ClassRewriter;
import dev.nline.internal.compile.Dependency;
import dev.nline.internal.compile.Maven;
import dev.nline.internal.files.RunException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Has JvmDowngrader rewrite the classes of a jar for an older Java. That tool replaces each newer
 * method by a stand-in of its own. Some of those are wrong, so {@link NewerCalls} comes first.
 */
final class Lowering {
  private static final Dependency TOOL =
      new Dependency("xyz.wagyourtail.jvmdowngrader", "jvmdowngrader", "2.0.1", "all");
  private static final String STAND_INS = "dev/nline/standins";

  /** Some stand-ins cannot be loaded without these errors. */
  private static final String LEFT_OUT_BY_TOOL = "xyz/wagyourtail/jvmdg/exc/.*";

  private static final String NOTICE =
      "The classes under %s and xyz/wagyourtail come from JvmDowngrader %s (https://github.com/unimined/JvmDowngrader).\nThey are under the GNU Lesser General Public License, version 2.1.\n"
          .formatted(STAND_INS, TOOL.version());

  /** Where no stand-in will do, the kit has a twin of its class, whose name ends like this. */
  private static final String TWIN = "ForJava8";

  private final Contents contents;
  private final int java;
  private final Maven maven;
  private final File scratch;

  Lowering(Contents contents, int java, Maven maven, File scratch) {
    this.contents = contents;
    this.java = java;
    this.maven = maven;
    this.scratch = scratch;
  }

  void run() throws IOException, InterruptedException {
    if (java == 8) {
      putTwinsInPlace();
    }
    List<File> newer = new ArrayList<>();
    for (File classFile : contents.classFiles()) {
      if (JavaVersions.neededBy(classFile) > java) {
        newer.add(classFile);
      }
    }
    if (newer.isEmpty()) {
      return;
    }
    List<File> classPath =
        new ArrayList<>(List.of(contents.folder, new File(System.getProperty("java.class.path"))));
    Collections.addAll(
        classPath,
        requireNonNullElse(
            new File(contents.folder, "lib").listFiles(file -> file.getName().endsWith(".jar")),
            new File[0]));
    NewerCalls.requireOnly(TestedCalls.read(), newer, classPath, java);

    File input = new File(scratch, "newer");
    File output = new File(scratch, "lowered");
    for (File classFile : newer) {
      FileUtils.moveFile(classFile, new File(input, contents.nameOf(classFile)));
    }
    File tool = maven.fetchOne(TOOL);
    runTool(tool, input, output, classPath);
    for (File lowered : FileUtils.listFiles(output, new String[] {"class"}, true)) {
      String name = Contents.relative(output, lowered);
      FileUtils.writeByteArrayToFile(
          new File(contents.folder, name),
          ClassRewriter.rewrite(name, Files.readAllBytes(lowered.toPath()), RecordRepairs::new));
    }
    contents.addEntries(tool, LEFT_OUT_BY_TOOL);
    FileUtils.write(new File(contents.folder, "META-INF/NOTICE-JvmDowngrader.txt"), NOTICE, UTF_8);
    NewerCalls.requireOnly(
        TestedCalls.NONE, newer, classPath, java); // the tool passes over what it does not know
  }

  private void putTwinsInPlace() throws IOException {
    for (File twin : contents.classFiles()) {
      String name = StringUtils.removeEnd(contents.nameOf(twin), ".class");
      if (name.startsWith("dev/nline/internal/") && name.endsWith(TWIN)) {
        String usual = StringUtils.removeEnd(name, TWIN);
        FileUtils.writeByteArrayToFile(
            new File(contents.folder, usual + ".class"),
            ClassRewriter.rewrite(
                name,
                Files.readAllBytes(twin.toPath()),
                next -> new ClassRemapper(next, new SimpleRemapper(Opcodes.ASM9, name, usual))));
        Files.delete(twin.toPath());
      }
    }
  }

  private void runTool(File jar, File input, File output, List<File> classPath)
      throws IOException, InterruptedException {
    File said = new File(scratch, "lowering.log");
    Process tool =
        new ProcessBuilder(
                new File(System.getProperty("java.home"), "bin/java").getPath(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + scratch,
                "-jar",
                jar.getPath(),
                "--noColor",
                "--classVersion",
                Integer.toString(java + JavaVersions.CLASS_FILE_OFFSET),
                "downgrade",
                "--classpath",
                classPath.stream()
                    .map(File::getAbsolutePath)
                    .collect(Collectors.joining(File.pathSeparator)),
                "--target",
                input.getPath(),
                "-",
                "shade",
                "--prefix",
                STAND_INS,
                "--target",
                "-",
                output.getPath())
            .directory(scratch)
            .redirectErrorStream(true)
            .redirectOutput(said)
            .start();
    try {
      if (tool.waitFor() != 0) {
        throw new RunException(
            "JvmDowngrader has failed\n" + FileUtils.readFileToString(said, UTF_8).strip());
      }
    } finally {
      tool.destroyForcibly();
    }
  }
}
