package dev.nline.internal.settings;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Lets the kit choose a setting only where the user has not. */
public final class Defaults {
  private static final Pattern HADOOP_DEFAULTS = Pattern.compile("[a-z-]+-default\\.xml");
  private static final Pattern INSTALLATION = Pattern.compile("[a-z-]+-(default|site)\\.xml");

  private Defaults() {}

  /** Sets a value, unless something other than Hadoop's own defaults has set one. */
  public static void set(Configuration conf, String key, Object value) {
    if (!isChosen(conf, key)) {
      conf.set(key, value.toString());
    }
  }

  /** Says whether the user, or the site's files, gave a setting its value. */
  public static boolean isChosen(Configuration conf, String key) {
    return conf.getRaw(key) != null && !HADOOP_DEFAULTS.matcher(sourceOf(conf, key)).matches();
  }

  /**
   * Returns the settings that were made for this one run, as with {@code -D} or {@code -conf}, with
   * their variables not yet expanded.
   */
  public static Map<String, String> chosenForThisRun(Configuration conf) {
    Map<String, String> chosen = new HashMap<>();
    // A thousand settings come from a handful of files.
    Map<String, Boolean> isInstalled = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      if (!isInstalled.computeIfAbsent(
          sourceOf(conf, setting.getKey()), INSTALLATION.asMatchPredicate()::test)) {
        chosen.put(setting.getKey(), setting.getValue());
      }
    }
    return chosen;
  }

  private static String sourceOf(Configuration conf, String key) {
    String[] sources = conf.getPropertySources(key);
    return sources != null && sources.length > 0 ? sources[0] : "";
  }
}
