package dev.nline.decode;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.regex.Pattern;

/**
 * The first bytes of files that people take for text and that are none. They could pass for it: a
 * tar archive is valid UTF-8, and anything is valid Latin-1.
 */
enum Signature {
  TAR("a tar archive", ".{257}ustar(  )?\\x00"),
  ZIP("a zip archive or an Office document", "PK\\x03\\x04"),
  SEVEN_ZIP("a 7z archive", "7z\\xBC\\xAF\\x27\\x1C"),
  GZIP("gzip data", "\\x1F\\x8B\\x08"),
  BZIP2("bzip2 data", "BZh[1-9]1AY&SY"),
  XZ("xz data", "\\xFD7zXZ\\x00"),
  ZSTD("zstd data", "\\x28\\xB5\\x2F\\xFD"),
  LZ4("lz4 data", "\\x04\\x22\\x4D\\x18"),
  SNAPPY("Snappy data", "\\xFF\\x06\\x00\\x00sNaPpY");

  /** Enough for any of them. */
  static final int BYTES = 272;

  private final String description;
  private final Pattern start;

  Signature(String description, String start) {
    this.description = description;
    this.start = Pattern.compile(start, Pattern.DOTALL);
  }

  /** Refuses content that starts with any of them. */
  static void requireNone(byte[] head) throws NotTextException {
    String bytes = new String(head, ISO_8859_1);
    for (Signature signature : values()) {
      if (signature.start.matcher(bytes).lookingAt()) {
        throw new NotTextException(
            "%s, not text\nUnpack it first. Compressed text needs one of the suffixes %s"
                .formatted(signature.description, Compression.suffixes()));
      }
    }
  }
}
