package dev.nline.internal.classes;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.ClassVisitor;

/**
 * Loads classes from their files, even if its parent has them already. Their calls of {@code
 * System.exit} go to {@link Exits}.
 */
public class FreshClasses extends URLClassLoader implements Exits.Host, ReloadableClasses {
  /** What a loader shares with its copies. */
  protected static final class Shared {
    private final Predicate<String> hidesParents;
    private final BiFunction<String, ClassVisitor, ClassVisitor> changes;
    private final IntConsumer onExit;
    private final Map<String, ClassFile> read = new ConcurrentHashMap<>();

    /**
     * @param hidesParents says which of the parent's classes are loaded again
     * @param changes takes a class's name, and puts a visitor before the given one
     * @param onExit hears the status that the program wants to end with
     */
    public Shared(
        Predicate<String> hidesParents,
        BiFunction<String, ClassVisitor, ClassVisitor> changes,
        IntConsumer onExit) {
      this.hidesParents = hidesParents;
      this.changes = changes;
      this.onExit = onExit;
    }
  }

  private record ClassFile(ByteBuffer bytes, CodeSource source) {}

  private final Shared shared;

  protected FreshClasses(Shared shared, ClassLoader parent) {
    super(new URL[0], parent);
    this.shared = shared;
  }

  /** Returns a source of new copies of a program's own classes, which {@code live} has loaded. */
  public static FreshClasses of(ClassLoader live, Predicate<String> isOwn) {
    for (ClassLoader loader = live; loader != null; loader = loader.getParent()) {
      if (loader instanceof FreshClasses ours) {
        return ours;
      }
    }
    return new FreshClasses(new Shared(isOwn, (name, next) -> next, System::exit), live);
  }

  /** Returns a source of copies with more changes. Takes the visitors to put before the writer. */
  public ReloadableClasses changedBy(UnaryOperator<ClassVisitor> more) {
    return copy(
        new Shared(
            shared.hidesParents,
            (name, next) -> shared.changes.apply(name, more.apply(next)),
            shared.onExit),
        List.of());
  }

  @Override
  public URLClassLoader reload(List<URL> moreJars) {
    return copy(shared, moreJars);
  }

  private FreshClasses copy(Shared ofCopy, List<URL> moreJars) {
    FreshClasses copy = new FreshClasses(ofCopy, getParent());
    Stream.concat(Stream.of(getURLs()), moreJars.stream()).forEach(copy::addURL);
    return copy;
  }

  @Override
  public void end(int status) {
    shared.onExit.accept(status);
  }

  @Override
  public void close() throws IOException {
    ClassCaches.forget(this);
    super.close();
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      return findLoadedClass(name) == null && shared.hidesParents.test(name)
          ? findClass(name)
          : super.loadClass(name, resolve);
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    ClassFile file = shared.read.get(name);
    if (file == null) {
      file = read(name);
      shared.read.put(name, file);
    }
    return defineClass(name, file.bytes.duplicate(), file.source);
  }

  private ClassFile read(String name) throws ClassNotFoundException {
    String file = ClassRewriter.fileOf(name);
    URL url = getResource(file);
    if (url == null) {
      throw new ClassNotFoundException(name);
    }
    try (InputStream in = url.openStream()) {
      byte[] bytes =
          ClassRewriter.rewrite(
              name, in.readAllBytes(), next -> new ExitCalls(shared.changes.apply(name, next)));
      URL source =
          URI.create(StringUtils.removeEnd(url.toString(), file).replaceFirst("^jar:(.*)!/$", "$1"))
              .toURL();
      return new ClassFile(ByteBuffer.wrap(bytes), new CodeSource(source, (CodeSigner[]) null));
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }
}
