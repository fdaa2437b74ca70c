package dev.nline.internal.disk;

import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;

/** Works on all that a folder holds. */
public final class Folders {
  private Folders() {}

  /** Returns the size of each file at any depth, by its path within the folder, if that exists. */
  public static SortedMap<String, Long> filesUnder(FileSystem fs, Path folder) throws IOException {
    return filesUnder(fs, folder, name -> true);
  }

  /** The same, for the files and subfolders whose paths within the folder are wanted. */
  public static SortedMap<String, Long> filesUnder(
      FileSystem fs, Path folder, Predicate<String> isWanted) throws IOException {
    SortedMap<String, Long> files = new TreeMap<>();
    if (fs.exists(folder)) {
      addFiles(fs, folder, "", isWanted, files);
    }
    return files;
  }

  /** Moves a file, makes its folder if need be, and replaces a file that is in the way. */
  public static void moveFile(FileSystem fs, Path from, Path to) throws IOException {
    if (!fs.exists(to.getParent())) {
      fs.mkdirs(to.getParent());
    }
    fs.delete(to, false);
    Storage.move(fs, from, to);
  }

  /** Gives a file a second name: a hard link where the disk has those, and else a copy. */
  public static void copyFile(FileSystem fs, Path from, Path to) throws IOException {
    fs.mkdirs(to.getParent());
    try {
      if (Storage.isLocal(from)) {
        Files.createLink(Storage.asFile(to).toPath(), Storage.asFile(from).toPath());
        return;
      }
    } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
      // As on FAT, and for another user's file.
    }
    FileUtil.copy(fs, from, fs, to, false, fs.getConf());
  }

  private static void addFiles(
      FileSystem fs,
      Path folder,
      String prefix,
      Predicate<String> isWanted,
      Map<String, Long> files)
      throws IOException {
    for (FileStatus entry : fs.listStatus(folder)) {
      String name = prefix + entry.getPath().getName();
      if (!isWanted.test(name)) {
        continue;
      }
      if (entry.isDirectory()) {
        addFiles(fs, entry.getPath(), name + "/", isWanted, files);
      } else {
        files.put(name, entry.getLen());
      }
    }
  }
}
