package dev.nline.internal.pack;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.classes.ClassRewriter;
import dev.nline.internal.files.RunException;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds where classes use a part of Java that an older Java lacks. */
final class NewerCalls {
  private static final int SHOWN = 10;

  /**
   * @param name such as {@code java.lang.String.strip()}, or only a class's name
   * @param place its file and line
   */
  record Call(String name, String caller, String place) {}

  private final JavaApi running;
  private final JavaApi older;
  private final List<Call> calls = new ArrayList<>();
  private final Set<String> looked = new HashSet<>();

  /**
   * The classes that the program's own code calls, apart from those of Java, Hadoop and the kit.
   */
  private final Set<String> called = new TreeSet<>();

  private NewerCalls(int java, ClassLoader classPath) throws IOException {
    running = new JavaApi(Runtime.version().feature(), classPath);
    older = new JavaApi(java, classPath);
  }

  static void requireOnly(TestedCalls tested, List<File> classFiles, List<File> classPath, int java)
      throws IOException {
    List<Call> refused = untested(tested, classFiles, classPath, java);
    if (refused.isEmpty()) {
      return;
    }
    throw new RunException(
        "Java %d lacks these, and the kit has no tested stand-in for them\n%s\n%s"
            .formatted(
                java,
                refused.stream()
                    .map(
                        call ->
                            Printable.escape(
                                "%s (%s): %s".formatted(call.place, call.caller, call.name)))
                    .distinct()
                    .limit(SHOWN)
                    .collect(Collectors.joining("\n")),
                JavaVersions.adviceAfter(
                    java,
                    newer -> untested(tested, classFiles, classPath, newer).isEmpty(),
                    "write those places for the older Java, or use an older version of that library")));
  }

  static List<Call> untested(
      TestedCalls tested, List<File> classFiles, List<File> classPath, int java)
      throws IOException {
    List<URL> urls = new ArrayList<>();
    for (File entry : classPath) {
      urls.add(entry.toURI().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      NewerCalls found = new NewerCalls(java, loader);
      for (File classFile : classFiles) {
        ClassNode type = new ClassNode();
        ClassRewriter.readerOf(Files.readAllBytes(classFile.toPath()))
            .accept(type, ClassReader.SKIP_FRAMES);
        found.lookAt(type);
      }
      return Stream.concat(
              found.calls.stream().filter(call -> !tested.allow(call.name, call.caller)),
              found.recordsBesideALibrary())
          .toList();
    }
  }

  /**
   * A lowered record is an ordinary class. A library such as Jackson would find no components in
   * it, and write nothing.
   */
  private Stream<Call> recordsBesideALibrary() {
    return called.stream()
        .filter(name -> !looked.contains(name))
        .limit(1)
        .flatMap(
            library ->
                calls.stream()
                    .filter(
                        call ->
                            call.name.equals("java.lang.Record") && !TestedCalls.isKit(call.caller))
                    .map(
                        call ->
                            new Call(
                                "a record, in a program that uses a library (" + library + ")",
                                call.caller,
                                call.place)));
  }

  private void lookAt(ClassNode type) {
    String caller = type.name.replace('/', '.');
    looked.add(caller);
    String file = requireNonNullElse(type.sourceFile, type.name + ".class");
    Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
        .flatMap(this::ifNewer)
        .forEach(name -> calls.add(new Call(name, caller, file)));
    for (MethodNode method : type.methods) {
      String place = file;
      for (AbstractInsnNode step : method.instructions) {
        if (step instanceof LineNumberNode start) {
          place = file + ":" + start.line;
        }
        if (step instanceof MethodInsnNode call
            && !TestedCalls.isKit(caller)
            && !call.owner.startsWith("[")
            && !TestedCalls.isKit(call.owner.replace('/', '.'))) {
          called.add(call.owner.replace('/', '.'));
        }
        for (String name : newerIn(step).toList()) {
          calls.add(new Call(name, caller, place));
        }
      }
    }
  }

  private Stream<String> newerIn(AbstractInsnNode step) {
    if (step instanceof MethodInsnNode call) {
      return ifNewer(call.owner, call.name, call.desc);
    }
    if (step instanceof FieldInsnNode field) {
      return ifNewer(field.owner, field.name, field.desc);
    }
    if (step
        instanceof
        InvokeDynamicInsnNode dynamic) { // a lambda, a joined text, or a record's own method
      return Stream.concat(Stream.of(dynamic.bsm), Stream.of(dynamic.bsmArgs))
          .flatMap(
              part ->
                  part instanceof Handle handle
                      ? ifNewer(handle.getOwner(), handle.getName(), handle.getDesc())
                      : Stream.empty());
    }
    return step instanceof TypeInsnNode use ? ifNewer(use.desc) : Stream.empty();
  }

  private Stream<String> ifNewer(String type) {
    return JavaApi.isOfJava(type) && !older.has(type)
        ? Stream.of(type.replace('/', '.'))
        : Stream.empty();
  }

  private Stream<String> ifNewer(String type, String member, String descriptor) {
    return running
        .ownerOf(type, member, descriptor)
        .filter(
            owner -> JavaApi.isOfJava(owner) && older.ownerOf(type, member, descriptor).isEmpty())
        .map(owner -> owner.replace('/', '.') + "." + member + argumentsOf(descriptor))
        .stream();
  }

  private static String argumentsOf(String descriptor) {
    return descriptor.startsWith("(")
        ? Stream.of(Type.getArgumentTypes(descriptor))
            .map(type -> ClassUtils.getShortCanonicalName(type.getClassName()))
            .collect(Collectors.joining(", ", "(", ")"))
        : "";
  }
}
