package dev.nline.internal.job;

import java.io.IOException;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Daemon;

/** Who Hadoop takes the user to be. */
public final class Login {
  private Login() {}

  /** The first login takes longer than reading the command line, so another core starts on it. */
  public static void startInBackground() {
    new Daemon(new FutureTask<>(UserGroupInformation::getCurrentUser)).start();
  }

  /** Hadoop's own login fails for a user id that has no name, as in many containers. */
  public static void allowUserWithNoName() throws IOException {
    try {
      UserGroupInformation.getCurrentUser();
    } catch (IOException e) {
      if (UserGroupInformation.isSecurityEnabled()) {
        throw e;
      }
      UserGroupInformation.setLoginUser(
          UserGroupInformation.createRemoteUser(
              System.getenv().getOrDefault("HADOOP_USER_NAME", "nobody")));
    }
  }
}
