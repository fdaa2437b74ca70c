package dev.nline.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.report.Summary;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Mini clusters whose servers run in a JVM of their own, and answer only those who have {@link
 * #logIn logged in}.
 */
public final class ClusterProcess implements Closeable {

  private final ClusterHome home;
  private final Process servers;
  private final BufferedReader answers;
  private final Map<String, String> settings;

  /** Starts both clusters, with these settings on top of the usual ones. */
  public ClusterProcess(long blockBytes, Map<String, String> more) throws IOException {
    home = ClusterHome.create();
    try {
      servers = home.startJvm(ServerMain.class);
    } catch (IOException e) {
      home.remove();
      throw e;
    }
    answers = servers.inputReader(UTF_8);
    try {
      Map<String, String> wanted =
          new HashMap<>(Map.of("dfs.blocksize", Long.toString(blockBytes)));
      wanted.putAll(more);
      home.writeSettings(wanted);
      ask(ServerMain.START);
      settings = home.readSettings();
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Makes this JVM the clusters' user, until the result is closed. */
  public Closeable logIn() throws IOException {
    return new KerberosLogin(settings);
  }

  public Map<String, String> settingsFor(Class<?> job) throws IOException {
    Map<String, String> all = new HashMap<>(settings);
    all.put(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, ContainerClasspath.of(job));
    return all;
  }

  public void stopDataNode(String address) throws IOException {
    ask(ServerMain.STOP_DATANODE + address);
  }

  public void restartDataNodes() throws IOException {
    ask(ServerMain.RESTART_DATANODES);
  }

  public ContainerLogs logs() {
    return home.logs();
  }

  /** Returns a link to YARN's page, with the token that opens it. */
  public URI yarnPage() {
    return page(YarnConfiguration.RM_WEBAPP_ADDRESS, "cluster/apps");
  }

  URI historyPage() {
    return page(JHAdminConfig.MR_HISTORY_WEBAPP_ADDRESS, "jobhistory/app");
  }

  private URI page(String addressSetting, String name) {
    return URI.create(
        "http://%s/%s?token=%s"
            .formatted(settings.get(addressSetting), name, settings.get(Summary.PAGE_TOKEN)));
  }

  ClusterHome home() {
    return home;
  }

  private synchronized void ask(String request) throws IOException {
    servers.getOutputStream().write((request + "\n").getBytes(UTF_8));
    servers.getOutputStream().flush();
    String error =
        answers
            .lines()
            .filter(line -> line.startsWith(ServerMain.ANSWER))
            .map(line -> line.substring(ServerMain.ANSWER.length()).replace('\0', '\n'))
            .findFirst()
            .orElse("their JVM has ended");
    if (!error.isEmpty()) {
      throw new IOException("the mini clusters failed: " + error);
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> containers = servers.descendants().toList();
    servers.destroyForcibly().onExit().join();
    containers.forEach(ProcessHandle::destroyForcibly);
    home.remove();
  }
}
