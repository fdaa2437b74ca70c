package dev.nline.internal.files;

import java.io.File;
import java.lang.management.ManagementFactory;
import org.apache.commons.lang3.StringUtils;

/** Replaces {@link Processes} in a jar for Java 8, which has no {@code ProcessHandle}. */
public final class ProcessesForJava8 {
  private ProcessesForJava8() {}

  public static long ownId() {
    return Long.parseLong(
        StringUtils.substringBefore(ManagementFactory.getRuntimeMXBean().getName(), "@"));
  }

  /** Only Linux lists its processes as files. Elsewhere, any process may be alive. */
  public static boolean mayBeAlive(long id) {
    return !new File("/proc/self").exists() || new File("/proc/" + id).exists();
  }
}
