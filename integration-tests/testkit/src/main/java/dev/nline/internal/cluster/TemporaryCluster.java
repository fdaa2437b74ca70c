package dev.nline.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.LocalFiles;
import dev.nline.internal.run.Cleanup;
import dev.nline.internal.run.TargetCluster;
import dev.nline.internal.settings.Defaults;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Mini clusters that last for one run. Their containers write the result straight to OUTPUT's disk.
 */
final class TemporaryCluster implements TargetCluster {
  private static final long BLOCK_BYTES = 128 << 20;

  private final Class<?> job;
  private final java.nio.file.Path usersTemp =
      java.nio.file.Path.of(System.getProperty("java.io.tmpdir"));
  private @Nullable MiniServers servers;
  private int shownLines;

  TemporaryCluster(Class<?> job) {
    this.job = job;
  }

  @Override
  public void openCluster(Configuration conf, Cleanup cleanup, Consumer<String> progress)
      throws IOException {
    if (servers == null) { // all jobs of a chain share them
      progress.accept("starting MiniDFS and MiniYARN...");
      servers = start(conf, cleanup);
    }
    servers.settingsFor(job).forEach((key, value) -> Defaults.set(conf, key, value));
    LocalFiles.configure(conf);
  }

  private static MiniServers start(Configuration conf, Cleanup cleanup) throws IOException {

    // The servers' libraries warn of this and that on newer JDKs. The driver and the log that
    // --verbose shows already hold the real stream.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    ClusterHome home = new ClusterHome();
    cleanup.add(home);
    // Hadoop's web servers unpack themselves there, and do not tidy up after an interrupt.
    System.setProperty("java.io.tmpdir", home.folder().toString());
    return new MiniServers(
        home,
        conf.getLongBytes("dfs.blocksize", BLOCK_BYTES),
        Kerberos.logIn(home.folder().toFile(), cleanup),
        cleanup);
  }

  @Override
  public boolean copiesInput() {
    return true;
  }

  @Override
  public List<String> jobEnded(boolean succeeded) throws IOException {
    ContainerLogs logs = requireNonNull(servers).logs();
    List<String> remarks = new ArrayList<>(logs.printedByTasks());
    remarks.subList(0, Math.min(shownLines, remarks.size())).clear();
    shownLines += remarks.size();
    if (!succeeded) {
      File kept = Files.createTempDirectory(usersTemp, "nline-logs-").toFile();
      logs.keepAllBut(Set.of(), kept);
      remarks.add("The containers' logs were kept in " + Printable.escape(kept.getPath()));
    }
    return remarks;
  }
}
