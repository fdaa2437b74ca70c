package dev.nline.internal.disk;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.Processes;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.internal.files.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotLinkException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The name under which local tasks find a sent file: a link in the current folder. Several runs may
 * send the same file at once. Each leaves a claim beside the link, and the link points at the copy
 * of some run that is still alive.
 */
public final class SharedLink implements Closeable {
  private static final Set<SharedLink> OPEN = ConcurrentHashMap.newKeySet();

  private final Path name;
  private final Path copy;
  private final Path folder;
  private final String claimPrefix;
  private @Nullable Path claim;
  private boolean isCopied;

  public SharedLink(Path name, Path copy) {
    this.name = name;
    this.copy = copy;
    folder = requireNonNull(name.toAbsolutePath().getParent());
    claimPrefix = Scratch.PREFIX + "sent-" + Integer.toHexString(name.toString().hashCode()) + "-";
  }

  /** Makes the name give the sent content, or refuses. It never changes a file of the user's. */
  public synchronized void open() throws IOException {
    OPEN.add(this);
    if (Files.exists(name, LinkOption.NOFOLLOW_LINKS) && !isOurs(name)) {
      requireSameAs(
          name,
          "local tasks would read this file under its name, and not the one that was sent to them");
    } else if (Files.isWritable(folder)) {
      try {
        claim =
            Files.createSymbolicLink(
                folder.resolve(Storage.uniqueName(claimPrefix + Processes.ownId() + "-")), copy);
      } catch (FileSystemException | UnsupportedOperationException noLinksHere) {
        isCopied = true; // as for most users of Windows
        copyAll(copy, name);
        return;
      }
      for (Path other : liveCopies()) {
        requireSameAs(
            other,
            "another file has been sent under this name, and local tasks would read that one");
      }
      settle();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (!OPEN.remove(this)) {
      return;
    }
    if (isCopied) {
      try (Stream<Path> files = Files.walk(copy)) {
        for (Path sent : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(name.resolve(copy.relativize(sent)));
        }
      } catch (DirectoryNotEmptyException e) {
        // What a task has added there is not ours to delete.
      }
    }
    if (claim != null && Files.deleteIfExists(claim)) {
      settle();
    }
  }

  /** Removes the links of jobs that have not ended, on any runner, as when a run is interrupted. */
  public static void closeAll() throws IOException {
    for (SharedLink link : OPEN) {
      link.close();
    }
  }

  /** Refuses a place that such a link leads to. What is written there is deleted with the copy. */
  public static void requireNoneOnWayTo(Path place) throws IOException {
    for (Path step = place.toAbsolutePath(); step != null; step = step.getParent()) {
      if (Files.isSymbolicLink(step) && isOurs(step)) {
        throw RunException.about(
            Storage.shortName(Storage.local(step.toFile())),
            "is a link to a file that a run has sent to its tasks, so what is written there would be lost\nName another folder. If that run has ended, you may delete the link");
      }
    }
  }

  /** Goes on until the claims stand still, since other runs may start or end meanwhile. */
  private void settle() throws IOException {
    for (List<Path> seen = null, live; !(live = liveCopies()).equals(seen); seen = live) {
      if (Files.exists(name, LinkOption.NOFOLLOW_LINKS) && !isOurs(name)) {
        return;
      }
      if (live.isEmpty()) {
        Files.deleteIfExists(name);
      } else {
        Path link =
            Files.createSymbolicLink(
                folder.resolve(Storage.uniqueName(Scratch.PREFIX)), live.get(0));
        Files.move(link, name, StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  /** Returns the copies of the runs that claim the name, and deletes the claims of dead runs. */
  private List<Path> liveCopies() throws IOException {
    List<Path> copies = new ArrayList<>();
    try (DirectoryStream<Path> claims =
        Files.newDirectoryStream(folder, claimPrefix + "[0-9]*-*")) {
      for (Path other : claims) {
        String pid = StringUtils.substringBetween(other.getFileName().toString(), claimPrefix, "-");
        if (Processes.mayBeAlive(Long.parseLong(pid)) && Files.exists(other)) {
          target(other).ifPresent(copies::add);
        } else {
          Files.deleteIfExists(other);
        }
      }
    }
    Collections.sort(copies);
    return copies;
  }

  /** A link into the scratch space of a run is the kit's. Any other is the user's. */
  private static boolean isOurs(Path link) throws IOException {
    return target(link).filter(target -> Scratch.processOf(target).isPresent()).isPresent();
  }

  private static Optional<Path> target(Path link) throws IOException {
    try {
      return Optional.of(Files.readSymbolicLink(link));
    } catch (NoSuchFileException | NotLinkException e) {
      return Optional.empty();
    }
  }

  private void requireSameAs(Path other, String otherwise) throws IOException {
    if (!hasSameContent(copy, other)) {
      throw RunException.about(
          name.toString(),
          otherwise
              + "\nSend yours as FILE#NAME and let the tasks open NAME, or start the job in another folder");
    }
  }

  private static boolean hasSameContent(Path sent, Path found) throws IOException {
    if (!Files.isDirectory(sent) || !Files.isDirectory(found)) {
      return Files.isRegularFile(sent)
          && Files.isRegularFile(found)
          && FileUtils.contentEquals(sent.toFile(), found.toFile());
    }
    try (Stream<Path> ours = Files.list(sent);
        Stream<Path> theirs = Files.list(found)) {
      for (String entry :
          Stream.concat(ours, theirs)
              .map(path -> String.valueOf(path.getFileName()))
              .distinct()
              .toList()) {
        if (!entry.endsWith(".crc") && !hasSameContent(sent.resolve(entry), found.resolve(entry))) {
          return false;
        }
      }
    }
    return true;
  }

  private static void copyAll(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }
}
