package dev.nline.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nline.internal.files.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A process and all the processes that it starts. Java no longer lists a child as a descendant once
 * its parent has ended. So the first process gets a unique environment variable, which its children
 * inherit, and on Linux they are found by that mark.
 */
public final class ProcessFamily {
  private static final long GRACE_MILLIS = 1000;

  private final String mark = Storage.uniqueName("NLINE_RUN_");
  private final Process head;

  ProcessFamily(ProcessBuilder builder) throws IOException {
    builder.environment().put(mark, "1");
    head = builder.start();
  }

  /**
   * Does nothing here. In a jar for Java 8, it refuses the job: see {@link ProcessFamilyForJava8}.
   */
  public static void requireSupport() {}

  Process head() {
    return head;
  }

  /** Asks all the processes to end, waits up to a second, and then kills those that are left. */
  synchronized void kill() {
    List<ProcessHandle> asked = members().toList();
    asked.forEach(ProcessHandle::destroy);
    long deadline = System.currentTimeMillis() + GRACE_MILLIS;
    boolean interrupted = false;
    while (asked.stream().anyMatch(ProcessHandle::isAlive)
        && System.currentTimeMillis() < deadline) {
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(10_000_000);
    }
    Stream.concat(asked.stream(), members()).toList().forEach(ProcessHandle::destroyForcibly);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Stream<ProcessHandle> members() {
    Stream<ProcessHandle> tree =
        head.isAlive()
            ? Stream.concat(Stream.of(head.toHandle()), head.descendants())
            : Stream.empty();
    return Stream.concat(tree, ProcessHandle.allProcesses().filter(this::isMarked)).distinct();
  }

  private boolean isMarked(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
          .contains(mark + "=");
    } catch (IOException endedOrNotOurs) {
      return false;
    }
  }
}
