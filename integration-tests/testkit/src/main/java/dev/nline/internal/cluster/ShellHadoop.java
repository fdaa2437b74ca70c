package dev.nline.internal.cluster;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.VersionInfo;

/**
 * What a {@link ClusterShell} has in place of an installed Hadoop: the jars, the four site files, a
 * login, and one script that stands for all of Hadoop's commands.
 */
final class ShellHadoop {
  /** A system property, which is true in the JVMs that are started inside the shell. */
  static final String IS_INSIDE = "nline.in.shell";

  /** The last six are only refused, so that those of an installed Hadoop are never reached. */
  private static final String OTHER_COMMANDS =
      "hdfs yarn mapred java start-all.sh start-dfs.sh start-yarn.sh stop-all.sh stop-dfs.sh stop-yarn.sh";

  private final ClusterHome home;
  private final Map<String, String> settings;
  private final Path bin;
  private final Path site;

  ShellHadoop(ClusterProcess servers) throws IOException {
    home = servers.home();
    settings = servers.settingsFor(Object.class);
    bin = Files.createDirectories(home.hadoop().resolve("bin"));
    site = Files.createDirectories(home.hadoop().resolve("etc/hadoop"));
  }

  /** Writes the files, and points a shell's environment at them. */
  void install(Map<String, String> environment) throws IOException {
    linkJars();
    writeSiteFiles();
    writeCommands();
    ClusterHome.hideInstalledHadoop(environment);
    environment.merge("PATH", bin.toString(), (rest, first) -> first + File.pathSeparator + rest);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HADOOP_HOME", home.hadoop().toString());
    environment.put("HADOOP_CONF_DIR", site.toString());
    environment.put("NLINE_SHELL", home.hadoop().toString()); // for the launcher
    environment.put("NLINE_HADOOP_VERSION", VersionInfo.getVersion());
    // With these two, Hadoop logs in by itself.
    environment.put("KRB5PRINCIPAL", settings.get("dfs.namenode.kerberos.principal"));
    environment.put("KRB5KEYTAB", settings.get("dfs.namenode.keytab.file"));
  }

  /** The links give "hadoop classpath" a short answer, with no space in it. */
  private void linkJars() throws IOException {
    List<String> jars = ContainerClasspath.hadoopAlone();
    settings.put(
        MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, String.join(File.pathSeparator, jars));
    Path lib = Files.createDirectory(home.hadoop().resolve("lib"));
    for (String jar : jars) {
      Files.createSymbolicLink(lib.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
    // These links lead nowhere, and hadoop.sh knows their names. They are there since some shells
    // refuse a pattern that matches no file.
    for (String tool :
        List.of("tools/lib/hadoop-streaming", "mapreduce/hadoop-mapreduce-examples")) {
      Path link =
          home.hadoop().resolve("share/hadoop/" + tool + "-" + VersionInfo.getVersion() + ".jar");
      Files.createDirectories(link.getParent());
      Files.createSymbolicLink(link, Path.of("fetched-when-it-is-run"));
    }
  }

  private void writeSiteFiles() throws IOException {
    for (String part : List.of("core", "hdfs", "mapred", "yarn")) {
      Configuration file = new Configuration(false);
      settings.keySet().stream()
          .filter(key -> partOf(key).equals(part) && !Configuration.isDeprecated(key))
          .forEach(key -> file.set(key, settings.get(key)));
      try (OutputStream out = Files.newOutputStream(site.resolve(part + "-site.xml"))) {
        file.writeXml(out);
      }
    }
    copy("shell-log.properties", site.resolve("log4j.properties"));
  }

  /** A site file wins only over the defaults of its own part of Hadoop, and of earlier parts. */
  private static String partOf(String key) {
    if (key.matches("(mapred|yarn\\.app\\.mapreduce).*")) {
      return "mapred";
    }
    return key.startsWith("dfs.") ? "hdfs" : key.startsWith("yarn.") ? "yarn" : "core";
  }

  private void writeCommands() throws IOException {
    Path script = bin.resolve("hadoop");
    copy("hadoop.sh", script);
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    for (String name : OTHER_COMMANDS.split(" ", -1)) {
      Files.createSymbolicLink(bin.resolve(name), script);
    }
    Files.createSymbolicLink(bin.resolve("nline"), Path.of(System.getProperty("nline.launcher")));
    Files.write(
        home.shellOptions(),
        List.of(
            "-D" + KerberosLogin.KRB5_FILE + "=" + settings.get(KerberosLogin.KRB5_FILE),
            "-Djava.io.tmpdir=" + Files.createDirectory(home.hadoop().resolve("tmp")),
            "-D" + IS_INSIDE + "=true"));
  }

  private static void copy(String resource, Path target) throws IOException {
    try (InputStream in = requireNonNull(ShellHadoop.class.getResourceAsStream(resource))) {
      Files.copy(in, target);
    }
  }
}
