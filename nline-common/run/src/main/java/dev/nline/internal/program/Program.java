package dev.nline.internal.program;

import dev.nline.internal.classes.ClassRewriter;
import dev.nline.internal.classes.FreshClasses;
import dev.nline.internal.task.OwnClasses;
import dev.nline.text.Printable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;

/**
 * A program's classes, for one run of its {@code main}. They are loaded as they are, but for their
 * calls of {@code System.exit} and the {@link PathOptions}.
 */
public final class Program extends FreshClasses {
  /** Each {@code new Configuration()} reads this, if its class loader has it. */
  private static final String SETTINGS = "nline-site.xml";

  private static final String CORE_SITE = "core-site.xml";

  /**
   * Hadoop takes an empty value in a file for none. This is a variable that is not set, with an
   * empty default.
   */
  private static final String EMPTY_VALUE = "${env.NLINE_NEVER_SET:-}";

  private final File folder;
  private final Set<String> ownClasses;
  private final PathOptions paths;
  private final CompletableFuture<Integer> status;
  private final Map<String, LinkageError> unloadable = new HashMap<>();

  /** Takes a private folder too. */
  public Program(ProgramFiles files, PathOptions paths, File folder) throws IOException {
    this(
        Program.class.getClassLoader(),
        name -> false,
        Set.copyOf(files.classes()),
        paths,
        folder,
        new CompletableFuture<>());
    for (File entry : files.classPath()) {
      addURL(entry.toURI().toURL());
    }
  }

  /**
   * Takes a main class that this JVM has already. The classes of its package, and the rest of its
   * {@link OwnClasses}, are loaded afresh.
   */
  public Program(Class<?> main, File folder) throws IOException {
    this(
        main.getClassLoader(),
        OwnClasses.around(main)
            .or(name -> ClassUtils.getPackageName(name).equals(main.getPackageName())),
        Set.of(),
        PathOptions.NONE,
        folder,
        new CompletableFuture<>());
  }

  private Program(
      ClassLoader parent,
      Predicate<String> hidesParents,
      Set<String> ownClasses,
      PathOptions paths,
      File folder,
      CompletableFuture<Integer> status)
      throws IOException {
    super(
        new Shared(
            hidesParents,
            (name, next) -> ownClasses.contains(name) ? paths.changes(next) : next,
            status::complete),
        parent);
    this.folder = folder;
    this.ownClasses = ownClasses;
    this.paths = paths;
    this.status = status;
    addURL(folder.toURI().toURL());
  }

  /**
   * Writes its own classes with their paths replaced, for tasks that run in other JVMs. A {@code
   * new Configuration()} there reads none of the job's settings, so those of the paths go into a
   * site file.
   */
  public void writeClassesTo(File target, Map<String, String> settings) throws IOException {
    Configuration site = new Configuration(false);
    Stream.ofNullable(findResource(CORE_SITE)).forEach(site::addResource);
    settings.forEach(site::set);
    try (OutputStream out = FileUtils.openOutputStream(new File(target, CORE_SITE))) {
      site.writeXml(out);
    }
    for (String name : ownClasses) {
      String file = ClassRewriter.fileOf(name);
      byte[] original = IOUtils.resourceToByteArray(file, this);
      FileUtils.writeByteArrayToFile(
          new File(target, file), ClassRewriter.rewrite(name, original, paths::changes));
    }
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
    // In a full heap, main may end and be unable to say how. Releasing a semaphore needs no memory.
    Semaphore ended = new Semaphore(0);
    ExecutionException noMemory = new ExecutionException(new OutOfMemoryError());
    CompletableFuture<Integer> unused = status.whenComplete((code, failure) -> ended.release());
    Runnable work =
        () -> {
          try {
            callMain(mainClass, args, threads);
          } finally {
            ended.release();
          }
        };
    Thread main = new Thread(threads, work, "main");
    main.setContextClassLoader(this);
    main.start();
    ended.acquire();
    if (!status.isDone()) {
      throw noMemory;
    }
    return status.get();
  }

  private void offer(Map<String, String> settings) throws IOException {
    // Each of these adds Hadoop's defaults as it is loaded, and the last file wins.
    ConfigUtil.loadResources();
    HdfsConfiguration.init();
    Configuration.addDefaultResource(SETTINGS);
    Configuration file = new Configuration(false);

    settings.forEach((key, value) -> file.set(key, value.isEmpty() ? EMPTY_VALUE : value));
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
