package dev.nline.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.cli.Driver;
import dev.nline.cli.LineJob;
import dev.nline.run.Cleanup;
import dev.nline.run.Defaults;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

/** {@code nline cluster}: runs a job's jar on mini clusters that last for that one run. */
public final class ClusterCommand {
  private static final long BLOCK_BYTES = 128 << 20;

  private ClusterCommand() {}

  /** Takes the job's thin jar, which is also on the class path, and then the job's arguments. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Class<?> main;
    try (JarFile jar = new JarFile(args[0])) {
      main = Class.forName(jar.getManifest().getMainAttributes().getValue("Main-Class"));
    }
    if (!LineJob.class.isAssignableFrom(main)) {
      System.err.println("nline: cluster needs a module whose main class is one LineJob");
      System.exit(2);
    }
    LineJob job = main.asSubclass(LineJob.class).getDeclaredConstructor().newInstance();
    Driver.runAndExit(
        job,
        (conf, cleanup) -> open(main, conf, cleanup),
        Arrays.copyOfRange(args, 1, args.length));
  }

  private static void open(Class<?> job, Configuration conf, Cleanup cleanup) throws IOException {
    System.err.println("starting MiniDFS and MiniYARN...");
    // The servers' libraries warn of this and that on newer JDKs. The driver and the log that
    // --verbose shows already hold the real stream.
    System.setErr(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
    // Hadoop's web servers unpack themselves here, and do not tidy up after an interrupt.
    File temp = Files.createTempDirectory("nline-web-").toFile();
    cleanup.add(() -> FileUtil.fullyDelete(temp));
    System.setProperty("java.io.tmpdir", temp.getPath());
    MiniCluster cluster = MiniCluster.start(conf.getLongBytes("dfs.blocksize", BLOCK_BYTES));
    cleanup.add(cluster);
    cluster.settingsFor(job).forEach((key, value) -> Defaults.set(conf, key, value));
  }
}
