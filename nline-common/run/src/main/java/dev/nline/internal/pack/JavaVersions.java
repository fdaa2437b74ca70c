package dev.nline.internal.pack;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The Javas that a jar can be made for. */
final class JavaVersions {
  static final List<Integer> OFFERED = List.of(8, 11, 17);

  /** The version of a class file is that of its Java, plus this. */
  static final int CLASS_FILE_OFFSET = 44;

  private static final int HEADER_BYTES = 8;
  private static final int MAGIC = 0xCAFEBABE;

  private JavaVersions() {}

  /** Returns the Java that a class file needs, or 0 if it is none. */
  static int neededBy(InputStream classFile) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(classFile.readNBytes(HEADER_BYTES));
    return header.remaining() == HEADER_BYTES && header.getInt(0) == MAGIC
        ? header.getShort(HEADER_BYTES - Short.BYTES) - CLASS_FILE_OFFSET
        : 0;
  }

  static int neededBy(File classFile) throws IOException {
    try (InputStream in = new FileInputStream(classFile)) {
      return neededBy(in);
    }
  }

  /** Says whether something would work on a Java. */
  interface Trial {
    boolean worksOn(int java) throws IOException;
  }

  /**
   * Returns the way out for something that has failed on this Java, after trying the newer ones.
   */
  static String adviceAfter(int java, Trial trial, String otherWayOut) throws IOException {
    for (int newer : OFFERED) {
      if (newer > java && trial.worksOn(newer)) {
        return advice(newer, otherWayOut);
      }
    }
    return StringUtils.capitalize(otherWayOut);
  }

  /** Returns the way out for something that needs this Java. */
  static String advice(int needed, String otherWayOut) {
    return OFFERED.stream()
        .filter(java -> java >= needed)
        .findFirst()
        .map(
            java ->
                "If the cluster has Java %d, put --java %d before the program. Otherwise %s"
                    .formatted(java, java, otherWayOut))
        .orElse(StringUtils.capitalize(otherWayOut));
  }
}
