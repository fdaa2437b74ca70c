package dev.nline.internal.decode;

import static java.util.Objects.requireNonNullElse;

import dev.nline.text.Printable;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The content of a compressed file. It tells damage, which the libraries report in many ways, from
 * a failure to fetch the file's bytes, which may be gone at the next try.
 */
final class Decompressed extends BulkInputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Opens the content of a stream that supports {@link InputStream#mark}. */
  interface Decoder {
    InputStream open(InputStream compressed) throws IOException;
  }

  private final String suffix;
  private final Source source;
  private final InputStream content;

  private Decompressed(String suffix, Source source, InputStream content) {
    super(content);
    this.suffix = suffix;
    this.source = source;
    this.content = content;
  }

  /** Damage shows as an {@link UndecodableException}, here or on reading. */
  static InputStream open(InputStream compressed, String suffix, Decoder decoder)
      throws IOException {
    Source source = new Source(compressed);
    try {
      return new Decompressed(
          suffix, source, decoder.open(new BufferedInputStream(source, BUFFER_BYTES)));
    } catch (IOException | RuntimeException | LinkageError e) {
      throw explain(e, suffix, source);
    }
  }

  @Override
  int readSome(byte[] into, int offset, int length) throws IOException {
    try {
      return content.read(into, offset, length);
    } catch (IOException | RuntimeException | LinkageError e) {
      throw explain(e, suffix, source);
    }
  }

  private static IOException explain(Throwable cause, String suffix, Source source) {
    if (source.failure != null) {
      return source.failure;
    }
    Optional<String> library = NativeCodecs.libraryOf(cause);
    if (library.isPresent()) {
      return new UndecodableException(
          "a %s file, whose library is missing\nAdd the dependency %s"
              .formatted(suffix, library.get()),
          cause);
    }
    if (cause instanceof Error) {
      return new UndecodableException(
          "the native code for %s files cannot be loaded\nIt is unpacked into %s, which must allow programs (no noexec mount): set TMPDIR, or the JVM's java.io.tmpdir"
              .formatted(suffix, Printable.escape(System.getProperty("java.io.tmpdir"))),
          cause);
    }
    if (cause instanceof org.tukaani.xz.MemoryLimitException
        || cause instanceof NeedsMemoryException) {
      return new NeedsMemoryException(cause);
    }
    String detail = requireNonNullElse(cause.getMessage(), "it ends too soon");
    return new UndecodableException(
        "damaged, cut off or not a %s file (%s)".formatted(suffix, Printable.escape(detail)),
        cause);
  }

  /** The file's own bytes. It remembers a failure, which a library may wrap or replace. */
  private static final class Source extends BulkInputStream {
    private final InputStream in;
    private @Nullable IOException failure;

    Source(InputStream in) {
      super(in);
      this.in = in;
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
      try {
        return in.read(into, offset, length);
      } catch (IOException e) {
        failure = e;
        throw e;
      }
    }
  }
}
