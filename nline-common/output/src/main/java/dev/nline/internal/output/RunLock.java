package dev.nline.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.files.Processes;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.nio.channels.OverlappingFileLockException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps a second run away from a staging folder. The lock of a run that was killed does not count.
 */
final class RunLock {
  /** The system drops a process's lock when any of its channels to that file is closed. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private RunLock() {}

  static Closeable take(String outputName, FileSystem fs, Path file) throws IOException {
    if (!HELD.add(file)) {
      throw busy(outputName, "");
    }
    try {
      Closeable lock =
          Storage.isLocal(file) ? takeLocal(outputName, file) : takeRemote(outputName, fs, file);
      return () -> {
        try (lock) {
          HELD.remove(file);
        }
      };
    } catch (IOException | RuntimeException e) {
      HELD.remove(file);
      throw e;
    }
  }

  private static Closeable takeLocal(String outputName, Path file) throws IOException {
    RandomAccessFile open = new RandomAccessFile(Storage.asFile(file), "rw");
    // The file is gone if its holder has just finished, and deleted its folder.
    if (open.getChannel().tryLock() == null || !Storage.asFile(file).exists()) {
      open.close();
      throw busy(outputName, "");
    }
    return open;
  }

  private static Closeable takeRemote(String outputName, FileSystem fs, Path file)
      throws IOException {
    String host = InetAddress.getLocalHost().getHostName() + " ";
    if (fs.exists(file)) {
      String holder = new String(Storage.readWhole(fs, file), UTF_8);
      if (!holder.startsWith(host)
          || Processes.mayBeAlive(
              NumberUtils.toLong(holder.substring(host.length()), Processes.ownId()))) {
        throw busy(
            outputName, "\nIf that run is dead, delete " + Printable.escape(file.toString()));
      }
      fs.delete(file, false);
    }
    try (OutputStream out = fs.create(file, false)) {
      out.write((host + Processes.ownId()).getBytes(UTF_8));
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
      throw busy(outputName, "");
    }
    return () -> fs.delete(file, false);
  }

  /** Says whether a lock was refused because another run has it. */
  static boolean isBusy(IOException refusal) {
    return refusal.getCause() instanceof OverlappingFileLockException;
  }

  private static RunException busy(String outputName, String remedy) {
    return new RunException(
        Printable.escape(outputName) + ": another run is writing it at the same time" + remedy,
        new OverlappingFileLockException());
  }
}
