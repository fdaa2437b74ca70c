package dev.nline.internal.testing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.files.Storage;
import dev.nline.internal.run.LocalSettings;
import dev.nline.internal.settings.Defaults;
import dev.nline.internal.settings.Settings;
import dev.nline.internal.task.Watchers;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Watches the jobs that code of any kind submits, a {@code Tool} included. It stands in for the
 * real framework until Hadoop begins to submit a job, which is when that job's classes are all
 * known.
 */
public final class WatchingProvider extends ClientProtocolProvider {
  private static final String FRAMEWORK = "nline-test";
  private static final String REAL_FRAMEWORK = "nline.test.framework";
  private static final Map<String, List<Submitted>> BY_NOTES_FOLDER = new ConcurrentHashMap<>();

  /**
   * A job that was submitted.
   *
   * @param client what can be asked about it
   * @param id its id
   */
  public record Submitted(ClientProtocol client, JobID id) {}

  /** Watches the jobs that get these settings, which must name a folder for notes. */
  public static void watch(Configuration conf) {
    conf.set(REAL_FRAMEWORK, conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
    conf.set(MRConfig.FRAMEWORK_NAME, FRAMEWORK);
  }

  /**
   * Returns the jobs that were submitted with this folder for notes, in order, and forgets them.
   */
  public static List<Submitted> take(Path notes) {
    return requireNonNullElse(BY_NOTES_FOLDER.remove(Settings.literal(notes)), List.of());
  }

  @Override
  public @Nullable ClientProtocol create(Configuration conf) throws IOException {
    if (!FRAMEWORK.equals(conf.get(MRConfig.FRAMEWORK_NAME))) {
      return null;
    }
    conf.set(MRConfig.FRAMEWORK_NAME, conf.get(REAL_FRAMEWORK));
    if (Settings.runsLocally(conf) && org.apache.hadoop.util.Shell.WINDOWS) {
      // Hadoop's own runner needs its native code there.
      Path temp = Storage.local(new File(conf.get("hadoop.tmp.dir")));
      conf.unset(MRConfig.FRAMEWORK_NAME);
      LocalSettings.apply(conf, temp, temp, false);
    } else if (Settings.runsLocally(conf)) {
      Defaults.set(
          conf, "mapreduce.jobtracker.staging.root.dir", conf.get("hadoop.tmp.dir") + "/staging");
      Defaults.set(conf, MRJobConfig.IO_SORT_MB, 8);
    }
    String framework = conf.get(MRConfig.FRAMEWORK_NAME);
    ClientProtocol real = realClient(conf);
    conf.set(
        MRConfig.FRAMEWORK_NAME,
        FRAMEWORK); // the old API connects twice, and submits the second time
    InvocationHandler handler =
        (proxy, method, args) -> {
          String notes = conf.getRaw(Watchers.NOTES_DIR);
          if (method.getName().equals("getNewJobID")) {
            conf.set(MRConfig.FRAMEWORK_NAME, framework);
            Watchers.install(conf, new Path(notes));
          }
          try {
            Object answer = method.invoke(real, args);
            if (method.getName().equals("submitJob")) {
              BY_NOTES_FOLDER
                  .computeIfAbsent(notes, key -> new CopyOnWriteArrayList<>())
                  .add(new Submitted(real, (JobID) args[0]));
            }
            return answer;
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          }
        };
    return (ClientProtocol)
        Proxy.newProxyInstance(
            ClientProtocol.class.getClassLoader(), new Class<?>[] {ClientProtocol.class}, handler);
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf)
      throws IOException {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol client) {}

  private static ClientProtocol realClient(Configuration conf) throws IOException {
    for (ClientProtocolProvider provider : ServiceLoader.load(ClientProtocolProvider.class)) {
      ClientProtocol client = provider.create(conf);
      if (client != null) {
        return client;
      }
    }
    throw new IOException("no framework is called " + conf.get(MRConfig.FRAMEWORK_NAME));
  }
}
