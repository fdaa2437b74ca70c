package dev.nline.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;

/** Makes a program's calls of {@code System.exit} come here, so that its status can be seen. */
public final class Exits {
  /** The sizes of the entries of a class file's constant pool, by their tags. Text has its own. */
  private static final int[] ENTRY_BYTES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int METHOD = 10;
  private static final int POOL_SIZE_AT = 8;

  private Exits() {}

  /** Ends the calling {@link Program} or, if there is none, the JVM. It never returns. */
  public static void exit(int status) {
    Class<?> caller =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    ClassLoader loader =
        caller.getClassLoader() instanceof Program own
            ? own
            : Thread.currentThread().getContextClassLoader();
    if (loader instanceof Program program) {
      program.end(status);
      new Semaphore(0).acquireUninterruptibly();
    }
    System.exit(status);
  }

  /** Adds this class to a class file's constants, and names it in the place of {@code System}. */
  static byte[] redirect(byte[] classFile) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(classFile);
    int size = bytes.getChar(POOL_SIZE_AT);
    int[] entries = new int[size]; // where each one's content starts, just after its tag
    int end = POOL_SIZE_AT + 2;
    for (int entry = 1; entry < size; entry++) {
      int tag = classFile[end++];
      entries[entry] = end;
      end += tag == TEXT ? 2 + bytes.getChar(end) : ENTRY_BYTES[tag];
      entry += ENTRY_BYTES[tag] / 8; // a long or a double counts twice
    }
    IntFunction<String> nameAt =
        reference -> {
          int text = entries[bytes.getChar(entries[bytes.getChar(reference)])];
          return new String(classFile, text + 2, bytes.getChar(text), UTF_8);
        };
    for (int at : entries) {
      if (at > 0
          && classFile[at - 1] == METHOD
          && nameAt.apply(at).equals("java/lang/System")
          && nameAt.apply(at + 2).equals("exit")) {
        bytes.putChar(at, (char) (size + 1)).putChar(POOL_SIZE_AT, (char) (size + 2));
      }
    }
    if (bytes.getChar(POOL_SIZE_AT) == size) {
      return classFile;
    }
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(changed);
    out.write(classFile, 0, end);
    out.write(TEXT);
    out.writeUTF(Exits.class.getName().replace('.', '/'));
    out.write(CLASS);
    out.writeShort(size);
    out.write(classFile, end, classFile.length - end);
    return changed.toByteArray();
  }
}
