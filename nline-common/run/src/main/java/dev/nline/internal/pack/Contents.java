package dev.nline.internal.pack;

import dev.nline.input.InputSettings;
import dev.nline.internal.classes.ClassRewriter;
import dev.nline.internal.files.RunException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.util.RunJar;

/** What goes into the jar, laid out in a scratch folder. */
final class Contents {
  private static final String NO_MANIFEST = "(?!" + JarFile.MANIFEST_NAME + ")";

  final File folder;
  final Manifest manifest = new Manifest();

  /** The names of the resources and libraries that were added one by one. */
  final SortedSet<String> usersFiles = new TreeSet<>();

  Contents(File folder) throws IOException {
    this.folder = folder;
    FileUtils.forceMkdir(folder);
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
  }

  void setMainClass(String name) {
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, name);
  }

  /** Takes the thin jar that Maven has built. */
  void addBuiltJob(File thinJar) throws IOException {
    try (JarFile jar = new JarFile(thinJar)) {
      manifest.getMainAttributes().putAll(jar.getManifest().getMainAttributes());
    }
    addEntries(thinJar, ".*");
  }

  /** Adds those entries of a jar whose names match. */
  void addEntries(File jar, String names) throws IOException {
    RunJar.unJar(jar, folder, Pattern.compile(NO_MANIFEST + "(?:" + names + ")"));
  }

  /** As on a class path, the first file of a name wins. */
  void add(File file, String name) throws IOException {
    File copy = new File(folder, name);
    if (!copy.exists() && !name.equals(JarFile.MANIFEST_NAME)) {
      FileUtils.copyFile(file, copy);
      if (!name.endsWith(".class")) {
        usersFiles.add(name);
      }
    }
  }

  /** Adds the wanted files below a folder, apart from hidden ones and sources. */
  void addFilesUnder(File root, Predicate<String> isWanted) throws IOException {
    for (File file : root.isDirectory() ? FileUtils.listFiles(root, null, true) : List.<File>of()) {
      String name = relative(root, file);
      if (!name.matches("(?s)(.*/)?\\..*|.*\\.java") && isWanted.test(name)) {
        add(file, name);
      }
    }
  }

  /**
   * A jar goes whole into {@code lib/}, which Hadoop puts on the class path of the driver and of
   * each task.
   */
  void addLibrary(File library, int java) throws IOException {
    if (library.isDirectory()) {
      // A folder with no classes holds sources, which have been compiled with the program.
      if (!FileUtils.listFiles(library, new String[] {"class"}, true).isEmpty()) {
        addFilesUnder(library, name -> !name.endsWith(".jar"));
      }
      return;
    }
    int needed = 0;
    try (JarFile jar = new JarFile(library)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith("org/apache/hadoop/") && library.getName().startsWith("hadoop-")) {
          return; // a cluster has its own Hadoop
        }
        if (isClass(name)) {
          try (InputStream in = jar.getInputStream(entry)) {
            needed = Math.max(needed, JavaVersions.neededBy(in));
          }
        }
      }
    } catch (ZipException e) {
      throw RunException.about(library.getPath(), "is no jar");
    }
    requireAtMost(java, needed, library.getName());
    String name = "lib/" + library.getName();
    for (int copy = 2; new File(folder, name).exists(); copy++) { // two libraries may have one name
      name = "lib/" + copy + "-" + library.getName();
    }
    add(library, name);
  }

  boolean holdsKit() {
    return new File(folder, ClassRewriter.fileOf(InputSettings.class.getName())).exists();
  }

  List<File> classFiles() {
    return FileUtils.listFiles(folder, null, true).stream()
        .filter(file -> isClass(nameOf(file)))
        .sorted()
        .toList();
  }

  void requireNoClassNewerThan(int java) throws IOException {
    for (File classFile : classFiles()) {
      requireAtMost(java, JavaVersions.neededBy(classFile), nameOf(classFile));
    }
  }

  /** Returns the name that a file of the folder has in the jar. */
  String nameOf(File file) {
    return relative(folder, file);
  }

  private static void requireAtMost(int java, int needed, String library) throws RunException {
    if (needed > java) {
      throw RunException.about(
          library,
          "needs Java %d, and the jar is for Java %d\n%s"
              .formatted(
                  needed,
                  java,
                  JavaVersions.advice(needed, "use an older version of that library")));
    }
  }

  /** An older Java reads neither a module's description nor the classes for newer Javas. */
  private static boolean isClass(String name) {
    return name.endsWith(".class")
        && !name.startsWith("META-INF/")
        && !name.endsWith("module-info.class");
  }

  static String relative(File root, File file) {
    return FilenameUtils.separatorsToUnix(root.toPath().relativize(file.toPath()).toString());
  }
}
