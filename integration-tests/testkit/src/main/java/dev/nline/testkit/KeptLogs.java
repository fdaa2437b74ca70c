package dev.nline.testkit;

import java.io.File;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the logs of the containers that have started since it was made. */
final class KeptLogs {
  private static final File PLACE = new File("target", "container-logs").getAbsoluteFile();

  private final @Nullable MiniCluster cluster;
  private final Set<File> earlier;

  KeptLogs(@Nullable MiniCluster cluster) {
    this.cluster = cluster;
    earlier = cluster == null ? Set.of() : cluster.logs().folders();
  }

  /** Returns a line that says where they are, if there are any. */
  String keep() throws IOException {
    Set<File> kept = cluster == null ? Set.of() : cluster.logs().keepAllBut(earlier, PLACE);
    return kept.isEmpty()
        ? ""
        : kept.stream()
            .map(File::getPath)
            .collect(Collectors.joining(" and ", "Container logs were kept in ", "\n"));
  }
}
