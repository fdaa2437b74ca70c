package dev.nline.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nline.internal.job.Exits;
import dev.nline.internal.submit.ReloadableClasses;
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
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;

/**
 * A program's classes, for one run of its {@code main}. They are loaded as they are, but for their
 * {@link ExitCalls} and the {@link PathRules}.
 */
public final class Program extends URLClassLoader implements Exits.Host, ReloadableClasses {
  /** Each {@code new Configuration()} reads this, if its class loader has it. */
  private static final String SETTINGS = "nline-site.xml";

  /**
   * Hadoop takes an empty value in a file for none. This is a variable that is not set, with an
   * empty default.
   */
  private static final String EMPTY_VALUE = "${env.NLINE_NEVER_SET:-}";

  /**
   * A final setting also wins over a site file that the program adds itself, which may name its
   * author's cluster.
   */
  private static final String STAYS_ON_THIS_MACHINE =
      "<configuration><property><name>fs.defaultFS</name><value>file:///</value><final>true</final></property></configuration>";

  /** What a program shares with the copies of its classes that tasks get. */
  private record Shared(
      File folder,
      @Nullable Class<?> knownMain,
      Set<String> ownClasses,
      PathRules paths,
      Map<String, ClassFile> loaded,
      CompletableFuture<Integer> status) {
    Shared(File folder, @Nullable Class<?> knownMain, Set<String> ownClasses, PathRules paths) {
      this(
          folder,
          knownMain,
          ownClasses,
          paths,
          new ConcurrentHashMap<>(),
          new CompletableFuture<>());
    }
  }

  private record ClassFile(ByteBuffer bytes, CodeSource source) {}

  private final Shared shared;
  private final Map<String, LinkageError> unloadable = new HashMap<>();

  /** Takes a private folder too. */
  public Program(ProgramFiles files, PathRules paths, File folder) throws IOException {
    this(
        new Shared(folder, null, Set.copyOf(files.classes()), paths),
        Program.class.getClassLoader());
    addURL(folder.toURI().toURL());
    for (File entry : files.classPath()) {
      addURL(entry.toURI().toURL());
    }
  }

  /**
   * Takes a main class that this JVM has already. The classes of its package, and of its folder of
   * classes, are loaded afresh.
   */
  public Program(Class<?> main, File folder) throws IOException {
    this(new Shared(folder, main, Set.of(), PathRules.NONE), main.getClassLoader());
    addURL(folder.toURI().toURL());
  }

  private Program(Shared shared, ClassLoader parent) {
    super(new URL[0], parent);
    this.shared = shared;
  }

  @Override
  public Program reload(List<URL> moreJars) {
    Program copy = new Program(shared, getParent());
    Stream.concat(Stream.of(getURLs()), moreJars.stream()).forEach(copy::addURL);
    return copy;
  }

  @Override
  public void close() throws IOException {
    ClassCaches.forget(this);
    super.close();
  }

  /** Writes its own classes with their paths replaced, for tasks that run in other JVMs. */
  public void writeClassesTo(File folder) throws IOException {
    for (String name : shared.ownClasses) {
      byte[] original = IOUtils.resourceToByteArray(fileOf(name), this);
      FileUtils.writeByteArrayToFile(
          new File(folder, fileOf(name)),
          ClassRewriter.rewrite(name, original, next -> withPaths(name, next)));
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
    Thread main = new Thread(threads, () -> callMain(mainClass, args, threads), "main");
    main.setContextClassLoader(this);
    main.start();
    return shared.status.get();
  }

  @Override
  public void end(int exitStatus) {
    shared.status.complete(exitStatus);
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
    Class<?> knownMain = shared.knownMain;
    return knownMain != null
        && (ClassUtils.getPackageName(name).equals(knownMain.getPackageName())
            || String.valueOf(getResource(fileOf(name)))
                .equals(
                    knownMain.getProtectionDomain().getCodeSource().getLocation() + fileOf(name)));
  }

  static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ClassFile file = shared.loaded.get(name);
    if (file == null) {
      file = read(name);
      shared.loaded.put(name, file);
    }
    return defineClass(name, file.bytes.duplicate(), file.source);
  }

  private ClassVisitor withPaths(String name, ClassVisitor next) {
    return shared.ownClasses.contains(name)
        ? new TextConstants(next, text -> shared.paths.apply(text.text()))
        : next;
  }

  private ClassFile read(String name) throws ClassNotFoundException {
    String file = fileOf(name);
    URL url = getResource(file);
    if (url == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = url.openStream()) {
      byte[] bytes =
          ClassRewriter.rewrite(
              name, in.readAllBytes(), next -> new ExitCalls(withPaths(name, next)));
      URL source =
          URI.create(StringUtils.removeEnd(url.toString(), file).replaceFirst("^jar:(.*)!/$", "$1"))
              .toURL();
      return new ClassFile(ByteBuffer.wrap(bytes), new CodeSource(source, (CodeSigner[]) null));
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
    if (settings.getOrDefault(FileSystem.FS_DEFAULT_NAME_KEY, "").startsWith("file:")) {
      file.addResource(IOUtils.toInputStream(STAYS_ON_THIS_MACHINE, UTF_8));
    }
    settings.forEach((key, value) -> file.set(key, value.isEmpty() ? EMPTY_VALUE : value));
    try (OutputStream out = new FileOutputStream(new File(shared.folder, SETTINGS))) {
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
      shared.status.completeExceptionally(
          e instanceof InvocationTargetException ? e.getCause() : e);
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
