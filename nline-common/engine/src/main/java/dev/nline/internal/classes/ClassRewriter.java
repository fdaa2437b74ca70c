package dev.nline.internal.classes;

import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Changes a class file in memory. The program's own files stay as they are. */
public final class ClassRewriter {
  private static final int VERSION_AT = 6;

  private ClassRewriter() {}

  /** Returns the name of the resource that holds a class. */
  public static String fileOf(String className) {
    return className.replace('.', '/') + ".class";
  }

  /** Takes the visitors to put before the writer. */
  public static byte[] rewrite(String name, byte[] classFile, UnaryOperator<ClassVisitor> changes) {
    try {
      ClassWriter writer = new ClassWriter(0);
      readerOf(classFile).accept(changes.apply(writer), 0);
      return ByteBuffer.wrap(writer.toByteArray())
          .putShort(VERSION_AT, versionOf(classFile))
          .array();
    } catch (RuntimeException e) {
      throw new ClassFormatError(name + " is damaged: " + e);
    }
  }

  /**
   * ASM refuses a Java that is newer than itself. That is for the JVM to judge, so ASM does not see
   * the version.
   */
  public static ClassReader readerOf(byte[] classFile) {
    short known = (short) Math.min(versionOf(classFile), Opcodes.V17);
    return new ClassReader(ByteBuffer.wrap(classFile.clone()).putShort(VERSION_AT, known).array());
  }

  private static short versionOf(byte[] classFile) {
    return ByteBuffer.wrap(classFile).getShort(VERSION_AT);
  }
}
