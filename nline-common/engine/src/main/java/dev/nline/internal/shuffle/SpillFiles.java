package dev.nline.internal.shuffle;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The files that hold one job's map output. Tasks take turns with them, so there are only a few.
 */
public final class SpillFiles implements Closeable {
  private final File folder;
  private final List<RandomAccessFile> all = new ArrayList<>();
  private final Deque<RandomAccessFile> free = new ArrayDeque<>();

  public SpillFiles(File folder) {
    this.folder = folder;
  }

  File folder() {
    return folder;
  }

  /** Returns a file that nobody else writes to until it is given back. */
  synchronized RandomAccessFile borrow() throws IOException {
    if (free.isEmpty()) {
      File name = new File(folder, "spill-" + all.size());
      RandomAccessFile file = new RandomAccessFile(name, "rw");
      all.add(file);
      name.delete(); // the space is then freed even if this process is killed
      return file;
    }
    return free.pop();
  }

  synchronized void giveBack(RandomAccessFile file) {
    free.push(file);
  }

  @Override
  public synchronized void close() throws IOException {
    for (RandomAccessFile file : all) {
      file.close();
    }
  }
}
