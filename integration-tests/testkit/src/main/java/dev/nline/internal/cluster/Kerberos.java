package dev.nline.internal.cluster;

import dev.nline.internal.run.Cleanup;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A key server of its own for a mini cluster, so that other users of the machine cannot use that.
 * Hadoop keeps its login in static fields, so this changes every job and test in the JVM.
 */
public final class Kerberos {
  private static final String SHUFFLE = "yarn.nodemanager.aux-services.mapreduce_shuffle.";

  private Kerberos() {}

  /** Logs in, and returns the settings of a cluster whose servers all share that login. */
  public static Map<String, String> logIn(File privateFolder, Cleanup cleanup) throws IOException {
    String name =
        UserGroupInformation.getCurrentUser().getShortUserName().replaceAll("[^\\w.-]", "_")
            + "/localhost";
    File keytab = new File(privateFolder, "keytab");
    MiniKdc kdc;
    try {
      kdc = new MiniKdc(MiniKdc.createConf(), privateFolder);
      kdc.start();
      cleanup.add(kdc::stop);
      kdc.createPrincipal(keytab, name, "HTTP/localhost");
    } catch (Exception e) {
      throw new IOException("the key server did not start", e);
    }
    Map<String, String> settings = settings(name, kdc, keytab);
    Configuration conf = new Configuration();
    settings.forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(name + "@" + kdc.getRealm(), keytab.getPath());
    return settings;
  }

  private static Map<String, String> settings(String name, MiniKdc kdc, File keytab) {
    Map<String, String> settings = new HashMap<>();
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put("hadoop.http.filter.initializers", ReadOnlyPages.class.getName());
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("ignore.secure.ports.for.testing", "true");
    settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@" + kdc.getRealm());
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(server + ".kerberos.principal", name + "@" + kdc.getRealm());
      settings.put(server + ".keytab.file", keytab.getPath());
    }
    for (String server :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      settings.put(server + ".principal", name + "@" + kdc.getRealm());
      settings.put(server + ".keytab", keytab.getPath());
    }
    ClusterSettings.JVM_OPTIONS.forEach(
        key ->
            settings.put(
                key,
                ClusterSettings.QUICK_JVM + " -Djava.security.krb5.conf=" + kdc.getKrb5conf()));
    // Under Kerberos the shuffle server checks each file's owner with libhadoop, which is not here.
    // Its own class loader hides the login from it. Its callers must still know the job's token.
    settings.put(SHUFFLE + "classpath", System.getProperty("java.class.path"));
    settings.put(
        SHUFFLE + "system-classes",
        "-org.apache.hadoop.mapred.,-org.apache.hadoop.mapreduce.,-org.apache.hadoop.security.,-org.apache.hadoop.io.SecureIOUtils,-"
            + OwnHostShuffle.class.getPackageName()
            + ".,java.,javax.,jdk.,sun.,com.,org.,io.");
    return settings;
  }
}
