package dev.nline.internal.cluster;

import dev.nline.cli.LineJob;
import dev.nline.internal.command.Driver;
import dev.nline.internal.job.TargetCluster;
import dev.nline.internal.run.RunCommand;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.hadoop.util.ReflectionUtils;
import picocli.CommandLine.Command;

/**
 * What the launcher starts for {@code nline cluster}, and for any job inside a {@link
 * ClusterShell}.
 */
public final class ClusterCommand {
  private ClusterCommand() {}

  /**
   * Takes "shell", "run" or the job's thin jar, which is also on the class path, and then the
   * arguments.
   */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    if (args[0].equals("shell")) {
      ClusterShell.runAndExit(Arrays.copyOfRange(args, 1, args.length));
    }
    if (args[0].equals("run")) {
      RunCommand.runAndExit(clusterFor(Object.class), Arrays.copyOfRange(args, 1, args.length));
    }
    Class<?> type;
    int firstArgument = 1;
    try (JarFile jar = new JarFile(args[0])) {
      type = Class.forName(jar.getManifest().getMainAttributes().getValue("Main-Class"));
      if (!LineJob.class.isAssignableFrom(type)) {
        SortedMap<String, Class<?>> jobs = jobsBeside(type, jar);
        type = args.length > 1 ? jobs.get(args[firstArgument++]) : null;
        if (type == null) {
          System.err.println(
              jobs.isEmpty()
                  ? "nline: that project has a plain main. Run it with: nline cluster run DIR ARGUMENT..."
                  : "nline: name one of " + String.join(", ", jobs.keySet()));
          System.exit(2);
          return;
        }
      }
    }
    LineJob job = ReflectionUtils.newInstance(type.asSubclass(LineJob.class), null);
    Driver.runAndExit(
        LineJob.definitionOf(job),
        clusterFor(type),
        Arrays.copyOfRange(args, firstArgument, args.length));
  }

  /** Takes {@code Object} for a plain program. */
  private static TargetCluster clusterFor(Class<?> job) {
    return Boolean.getBoolean(ShellHadoop.IS_INSIDE)
        ? new ShellCluster(job)
        : new TemporaryCluster(job);
  }

  /** Returns the jobs in the package of a main class that chooses among several, by their names. */
  private static SortedMap<String, Class<?>> jobsBeside(Class<?> main, JarFile jar)
      throws ClassNotFoundException {
    SortedMap<String, Class<?>> jobs = new TreeMap<>();
    for (JarEntry entry : Collections.list(jar.entries())) {
      if (entry.getName().matches(main.getPackageName().replace('.', '/') + "/\\w+\\.class")) {
        Class<?> type = Class.forName(entry.getName().replace(".class", "").replace('/', '.'));
        Command command = type.getAnnotation(Command.class);
        if (command != null && LineJob.class.isAssignableFrom(type)) {
          jobs.put(command.name(), type);
        }
      }
    }
    return jobs;
  }
}
