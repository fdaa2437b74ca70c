package dev.nline.internal.pack;

import dev.nline.internal.classes.ClassRewriter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes that a program would see on some Java: that Java's own, and those of its class path.
 */
final class JavaApi {
  private final Map<String, byte[]> ofJava = new HashMap<>();
  private final Map<String, Optional<ClassNode>> known = new HashMap<>();
  private final Map<String, Optional<String>> owners = new HashMap<>();
  private final ClassLoader classPath;

  /**
   * The running JDK has the signatures of the older Javas in ct.sym, for {@code javac --release}.
   */
  JavaApi(int java, ClassLoader classPath) throws IOException {
    this.classPath = classPath;
    if (java < Runtime.version().feature()) {
      // The name of a top folder has one digit, to the base 36, for each Java that its classes
      // belong to.
      Pattern own =
          Pattern.compile(
              "(?i)\\w*" + Integer.toString(java, Character.MAX_RADIX) + "\\w*/[^/]+/(.+)\\.sig");
      try (ZipFile signatures =
          new ZipFile(new File(System.getProperty("java.home"), "lib/ct.sym"))) {
        for (ZipEntry entry : Collections.list(signatures.entries())) {
          Matcher name = own.matcher(entry.getName());
          if (name.matches()) {
            ofJava.put(name.group(1), signatures.getInputStream(entry).readAllBytes());
          }
        }
      }
    }
  }

  static boolean isOfJava(String type) {
    return type.startsWith("java/")
        || (type.startsWith("javax/")
            && ClassLoader.getPlatformClassLoader().getResource(type + ".class") != null);
  }

  boolean has(String type) {
    return find(type).isPresent();
  }

  /** Returns the class that declares a method or a field: the given one, or one above it. */
  Optional<String> ownerOf(String type, String member, String descriptor) {
    String key = type + "." + member + descriptor;
    Optional<String> owner = owners.get(key);
    if (owner == null) {
      owner =
          find(type)
              .flatMap(
                  node ->
                      declares(node, member, descriptor)
                          ? Optional.of(type)
                          : Stream.concat(
                                  Stream.ofNullable(node.superName), node.interfaces.stream())
                              .filter(above -> !member.equals("<init>"))
                              .flatMap(above -> ownerOf(above, member, descriptor).stream())
                              .findFirst());
      owners.put(key, owner);
    }
    return owner;
  }

  /**
   * The methods of a {@code MethodHandle} or a {@code VarHandle} that are native take any
   * arguments.
   */
  private static boolean declares(ClassNode type, String member, String descriptor) {
    return type.fields.stream()
            .anyMatch(field -> field.name.equals(member) && field.desc.equals(descriptor))
        || type.methods.stream()
            .anyMatch(
                method ->
                    method.name.equals(member)
                        && (method.desc.equals(descriptor)
                            || (type.name.startsWith("java/lang/invoke/")
                                && (method.access & Opcodes.ACC_NATIVE) != 0)));
  }

  private Optional<ClassNode> find(String type) {
    return known.computeIfAbsent(
        type,
        name ->
            bytesOf(name)
                .map(
                    bytes -> {
                      ClassNode node = new ClassNode();
                      ClassRewriter.readerOf(bytes).accept(node, ClassReader.SKIP_CODE);
                      return node;
                    }));
  }

  private Optional<byte[]> bytesOf(String type) {
    if (!ofJava.isEmpty() && isOfJava(type)) {
      return Optional.ofNullable(ofJava.get(type));
    }
    try (InputStream in = classPath.getResourceAsStream(type + ".class")) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
