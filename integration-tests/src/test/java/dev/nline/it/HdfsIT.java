package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.cli.LineJob;
import dev.nline.input.InputSettings;
import dev.nline.internal.command.Console;
import dev.nline.internal.command.Driver;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.TargetCluster;
import dev.nline.parity.ParityJob;
import dev.nline.testkit.MiniCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProvider;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only HDFS has: ACLs, encryption zones, open files and mount tables. Tasks run locally. */
class HdfsIT {
  private static final Configuration conf = new Configuration();
  private static MiniCluster cluster;
  private static DistributedFileSystem fs;

  private String said = "";

  @BeforeAll
  static void startHdfs(@TempDir File folder) throws Exception {
    String setting = "hadoop.security.key.provider.path";
    conf.set(setting, "jceks://file" + folder + "/keys.jceks");
    KeyProvider keys = KeyProviderFactory.getProviders(conf).get(0);
    keys.createKey("key", KeyProvider.options(conf));
    keys.flush();
    cluster = MiniCluster.start(1 << 20, Map.of(setting, conf.get(setting)));
    cluster
        .settingsFor(HdfsIT.class)
        .forEach(
            (key, value) -> {
              if (!key.matches("mapreduce\\..*|hadoop\\.tmp\\.dir")) {
                conf.set(key, value);
              }
            });
    fs = (DistributedFileSystem) cluster.fileSystem();
    Storage.writeWhole(fs, new Path("/in"), Samples.numbers(1, 19, "\n"));
  }

  @AfterAll
  static void stopHdfs() throws IOException {
    cluster.close();
  }

  private int parity(String... args) {
    StringWriter err = new StringWriter();
    Console console =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintWriter(err),
            false);
    int status =
        new Driver(LineJob.definitionOf(new ParityJob()), console, TargetCluster.CONFIGURED)
            .run(conf, args);
    said = err.toString();
    return status;
  }

  private static Path zone(String name) throws IOException {
    fs.mkdirs(new Path(name));
    fs.createEncryptionZone(new Path(name), "key");
    return new Path(name);
  }

  @Test
  void anOverwrittenFolderKeepsItsGroupAndItsAcl() throws IOException {
    Path out = new Path("/team");
    fs.mkdirs(out);
    fs.setOwner(out, null, "team");
    fs.modifyAclEntries(
        out, AclEntry.parseAclSpec("user:outsider:---,default:user:outsider:---", true));
    AclStatus before = fs.getAclStatus(out);

    assertThat(parity("/in", "/team", "--overwrite")).as(said).isZero();

    assertThat(fs.getAclStatus(out)).isEqualTo(before);
    AclStatus part = fs.getAclStatus(new Path(out, "part-r-00000"));
    assertThat(part.getGroup()).isEqualTo("team");
    assertThat(part.getEntries()).map(AclEntry::toString).contains("user:outsider:---");
  }

  @Test
  void anOverwrittenZoneStaysAZone() throws IOException {
    Path out = zone("/zone-out");

    assertThat(parity("/in", "/zone-out", "--overwrite")).as(said).isZero();

    assertThat(fs.listStatus(out)).hasSize(3).allMatch(FileStatus::isEncrypted);
  }

  @Test
  void aFileInAZoneIsDecodedOnlyIntoAZone() throws IOException {
    Storage.writeWhole(
        fs, new Path(zone("/zone-in"), "in.gz"), Samples.gzip(Samples.numbers(1, 19, "\n")));

    assertThat(parity("/zone-in/in.gz", "/sums")).isOne();
    assertThat(said).contains("in.gz: is in an encryption zone", InputSettings.SCRATCH_DIR);

    assertThat(parity("/zone-in/in.gz", "/sums", "-D", InputSettings.SCRATCH_DIR + "=/zone-in"))
        .as(said)
        .isZero();
    assertThat(said).contains("odd   100");
    assertThat(fs.listStatus(new Path("/zone-in"))).hasSize(1);
  }

  @Test
  void aFileThatIsStillOpenIsReadAsFarAsItWasFlushed() throws IOException {
    try (FSDataOutputStream open = fs.create(new Path("/open"))) {
      open.write(Samples.numbers(1, 5, "\n"));
      open.hsync();
      open.write(Samples.numbers(6, 19, "\n"));
      open.hflush();

      assertThat(parity("/open", "/open-sums", "-n", "4")).as(said).isZero();
    }

    assertThat(said).contains("19 lines", "odd   100", "even  90");
  }

  @Test
  void aUriMayLackItsHost() throws IOException {
    assertThat(parity("hdfs:///in", "hdfs:/short")).as(said).isZero();
    assertThat(fs.exists(new Path("/short/_SUCCESS"))).isTrue();

    assertThat(
            parity(
                "-fs",
                "viewfs:///",
                "-Dfs.viewfs.mounttable.default.link./data=" + fs.getUri() + "/",
                "/data/in",
                "/data/mounted"))
        .as(said)
        .isZero();
    assertThat(fs.exists(new Path("/mounted/_SUCCESS"))).isTrue();
  }
}
