package dev.nline.internal.decode;

/** A file was compressed with a window that is larger than its decoder's share of the heap. */
public final class NeedsMemoryException extends UndecodableException {
  private static final long serialVersionUID = 1L;

  NeedsMemoryException(Throwable cause) {
    super(
        "its compression window needs over half of the heap\nGive the JVM more, with -Xmx", cause);
  }
}
