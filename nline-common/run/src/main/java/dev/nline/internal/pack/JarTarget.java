package dev.nline.internal.pack;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.job.Interruption;
import dev.nline.internal.job.WrongUsageException;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The file that the user has asked for. It gets the whole new jar, or stays as it is. */
final class JarTarget {
  private final Path file;

  /** Refuses a name under which no jar may be written. */
  JarTarget(String name) throws IOException {
    file = Path.of(name).toAbsolutePath();
    if (Files.exists(file) && !isZip(file)) {
      throw RunException.about(name, "is no jar, so it is not replaced");
    }
    if (!name.endsWith(".jar")) {
      throw new WrongUsageException("the jar's name must end in .jar, and " + name + " does not");
    }
    Path folder = file.resolveSibling(".");
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw RunException.about(name, "its folder is missing, or cannot be written");
    }
  }

  void requireNoneOf(List<File> libraries) throws IOException {
    for (File library : libraries) {
      if (Files.exists(file) && Files.isSameFile(file, library.toPath())) {
        throw RunException.about(
            library.getPath(), "is a jar that the program needs, so it is not replaced");
      }
    }
  }

  void write(Contents contents) throws IOException {
    Path draft = file.resolveSibling(Scratch.newName());
    try {
      try (JarOutputStream jar =
              new JarOutputStream(
                  new BufferedOutputStream(Files.newOutputStream(draft)), contents.manifest);
          Stream<Path> all = Files.walk(contents.folder.toPath())) {
        jar.setLevel(Deflater.BEST_SPEED); // the default is much slower, and saves only 7%
        // Folders get entries too, since getResource finds a folder only by its entry.
        for (Path entry : all.skip(1).sorted().toList()) {
          boolean isFolder = Files.isDirectory(entry);
          jar.putNextEntry(new JarEntry(contents.nameOf(entry.toFile()) + (isFolder ? "/" : "")));
          if (!isFolder) {
            Files.copy(entry, jar);
          }
        }
      }
      Interruption.check();
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static boolean isZip(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (ZipFile unused = new ZipFile(file.toFile())) {
      return true;
    } catch (ZipException e) {
      return false;
    }
  }
}
