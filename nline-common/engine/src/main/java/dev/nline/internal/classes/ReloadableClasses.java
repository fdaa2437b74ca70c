package dev.nline.internal.classes;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * A job's class loader that can load its classes once more. The copies have static fields of their
 * own.
 */
public interface ReloadableClasses {
  /** Makes the engine give each task such copies, as a task on a cluster has a JVM of its own. */
  String FOR_EACH_TASK = "nline.local.reload.classes";

  /** Returns the loader of a job that has asked for this, if that loader can do it. */
  static Optional<ReloadableClasses> of(Configuration job) {
    return job.getBoolean(FOR_EACH_TASK, false)
            && job.getClassLoader() instanceof ReloadableClasses own
        ? Optional.of(own)
        : Optional.empty();
  }

  /**
   * Returns a new loader, which is reloadable too, and which also has these jars. Close it when its
   * task has ended.
   */
  URLClassLoader reload(List<URL> moreJars);
}
