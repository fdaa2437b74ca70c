package dev.nline.internal.decode;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Reads gzip member by member, to pass over zero padding and to notice BGZF that is cut off. */
final class GzipMembers extends Members {
  /** A BGZF header is 18 bytes, and has the extra field "BC". See the SAM specification, 4.1. */
  private static final int BGZF_HEADER_BYTES = 18;

  private static final int HAS_EXTRA_FIELD = 4;

  /** The size of the empty block that ends BGZF, less one, as its header gives it. */
  private static final int END_BLOCK_SIZE = 27;

  private final InputStream in;
  private boolean started;
  private boolean needsEndBlock;

  GzipMembers(InputStream in) {
    super(in);
    this.in = in;
  }

  @Override
  @Nullable InputStream nextMember() throws IOException {
    if (started) {
      skipZeros();
    }
    started = true;
    byte[] head = Heads.peek(in, BGZF_HEADER_BYTES);
    boolean isBgzf =
        head.length == BGZF_HEADER_BYTES
            && (head[3] & HAS_EXTRA_FIELD) != 0
            && head[12] == 'B'
            && head[13] == 'C';
    if (needsEndBlock && !isBgzf) {
      throw new EOFException("BGZF without its end block");
    }
    needsEndBlock = isBgzf && (head[16] != END_BLOCK_SIZE || head[17] != 0);
    // The JDK's gzip stream reads past its member, and takes a damaged header for the file's end.
    return head.length == 0 ? null : new GzipCompressorInputStream(in, false);
  }

  private void skipZeros() throws IOException {
    do {
      in.mark(1);
    } while (in.read() == 0);
    in.reset();
  }
}
