package dev.nline.internal.program;

import dev.nline.internal.job.Exits;
import dev.nline.text.Printable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.jspecify.annotations.Nullable;

/**
 * A program's classes, for one run of its {@code main}. They are loaded through the {@link
 * ClassRewriter}.
 */
public final class Program extends URLClassLoader implements Exits.Host {
  /** Each {@code new Configuration()} reads this, if its class loader has it. */
  private static final String SETTINGS = "nline-site.xml";

  private final File folder;
  private final @Nullable Class<?> knownMain;
  private final Map<String, LinkageError> unloadable = new HashMap<>();
  private final CompletableFuture<Integer> status = new CompletableFuture<>();

  /** Takes its jars and folders, and a private folder. */
  public Program(List<File> classPath, File folder) throws IOException {
    super(new URL[] {folder.toURI().toURL()}, Program.class.getClassLoader());
    this.folder = folder;
    knownMain = null;
    for (File entry : classPath) {
      addURL(entry.toURI().toURL());
    }
  }

  /**
   * Takes a main class that this JVM has already. The classes of its package, and of its folder of
   * classes, are loaded afresh.
   */
  public Program(Class<?> main, File folder) throws IOException {
    super(new URL[] {folder.toURI().toURL()}, main.getClassLoader());
    this.folder = folder;
    knownMain = main;
  }

  /** Says whether a class of it can be started. */
  public boolean hasMain(String name) {
    try {
      return Modifier.isStatic(loadClass(name).getMethod("main", String[].class).getModifiers());
    } catch (ReflectiveOperationException e) {
      return false;
    } catch (LinkageError e) {
      unloadable.put(name, e);
      return false;
    }
  }

  /**
   * Returns a line on the first of these classes that {@link #hasMain} could not load, if there is
   * one.
   */
  Optional<String> whyUnloadable(List<String> names) {
    return names.stream()
        .filter(unloadable::containsKey)
        .findFirst()
        .map(name -> Printable.escape(name + " cannot be loaded: " + unloadable.get(name)));
  }

  /**
   * Runs it until it exits or its last thread ends, and returns its status.
   *
   * @param settings what its {@code Configuration}s start with, on top of Hadoop's own files
   * @throws ExecutionException with what {@code main} threw
   */
  public int run(String mainClass, Map<String, String> settings, List<String> args)
      throws IOException, InterruptedException, ExecutionException {
    offer(settings);
    ThreadGroup threads = new ThreadGroup("program");
    Thread main = new Thread(threads, () -> callMain(mainClass, args, threads), "main");
    main.setContextClassLoader(this);
    main.start();
    return status.get();
  }

  @Override
  public void end(int exitStatus) {
    status.complete(exitStatus);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      return findLoadedClass(name) == null && isLoadedAfresh(name)
          ? findClass(name)
          : super.loadClass(name, resolve);
    }
  }

  private boolean isLoadedAfresh(String name) {
    return knownMain != null
        && (ClassUtils.getPackageName(name).equals(knownMain.getPackageName())
            || String.valueOf(getResource(fileOf(name)))
                .equals(
                    knownMain.getProtectionDomain().getCodeSource().getLocation() + fileOf(name)));
  }

  private static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = fileOf(name);
    URL url = getResource(file);
    if (url == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = url.openStream()) {
      byte[] bytes = ClassRewriter.rewrite(name, in.readAllBytes());
      URL source =
          URI.create(StringUtils.removeEnd(url.toString(), file).replaceFirst("^jar:(.*)!/$", "$1"))
              .toURL();
      return defineClass(name, bytes, 0, bytes.length, new CodeSource(source, (CodeSigner[]) null));
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private void offer(Map<String, String> settings) throws IOException {
    // Each of these adds Hadoop's defaults as it is loaded, and the last file wins.
    ConfigUtil.loadResources();
    HdfsConfiguration.init();
    Configuration.addDefaultResource(SETTINGS);
    Configuration file = new Configuration(false);
    settings.forEach(file::set);
    try (OutputStream out = new FileOutputStream(new File(folder, SETTINGS))) {
      file.writeXml(out);
    }
  }

  private void callMain(String mainClass, List<String> args, ThreadGroup threads) {
    try {
      Method main = loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) args.toArray(String[]::new));
      for (Optional<Thread> other; (other = anotherThreadOf(threads)).isPresent(); ) {
        other.get().join();
      }
      end(0);
    } catch (ReflectiveOperationException | InterruptedException | Error e) {
      status.completeExceptionally(e instanceof InvocationTargetException ? e.getCause() : e);
    }
  }

  private static Optional<Thread> anotherThreadOf(ThreadGroup threads) {
    return org.apache.commons.lang3.ThreadUtils.getAllThreads().stream()
        .filter(
            thread ->
                threads.parentOf(thread.getThreadGroup())
                    && !thread.isDaemon()
                    && !thread.equals(Thread.currentThread()))
        .findAny();
  }
}
