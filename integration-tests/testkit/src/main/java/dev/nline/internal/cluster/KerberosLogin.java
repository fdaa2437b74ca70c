package dev.nline.internal.cluster;

import dev.nline.internal.job.Login;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop keeps its login in static fields. This sets them for a mini cluster, and closing it puts
 * back what was there.
 */
final class KerberosLogin implements Closeable {
  /** The JDK's property. The clusters' settings give its value under the same name. */
  static final String KRB5_FILE = "java.security.krb5.conf";

  private final UserGroupInformation userBefore;
  private final Configuration confBefore;
  private final @Nullable String fileBefore;
  private final UserGroupInformation user;

  KerberosLogin(Map<String, String> settings) throws IOException {
    Login.allowUserWithNoName();
    userBefore = UserGroupInformation.getLoginUser();
    try {
      confBefore =
          (Configuration) FieldUtils.readStaticField(UserGroupInformation.class, "conf", true);
    } catch (IllegalAccessException e) {
      throw new IOException(e);
    }
    fileBefore = System.setProperty(KRB5_FILE, settings.get(KRB5_FILE));
    try {
      Configuration conf = new Configuration();
      settings.forEach(conf::set);
      UserGroupInformation.setConfiguration(conf);
      user =
          UserGroupInformation.loginUserFromKeytabAndReturnUGI(
              conf.get("dfs.namenode.kerberos.principal"), conf.get("dfs.namenode.keytab.file"));
      UserGroupInformation.setLoginUser(user);
    } catch (IOException | RuntimeException e) {
      restore();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      FileSystem.closeAllForUGI(user);
    } finally {
      restore();
    }
  }

  private void restore() {
    System.getProperties().compute(KRB5_FILE, (name, ours) -> fileBefore);
    UserGroupInformation.setConfiguration(confBefore);
    UserGroupInformation.setLoginUser(userBefore);
  }
}
