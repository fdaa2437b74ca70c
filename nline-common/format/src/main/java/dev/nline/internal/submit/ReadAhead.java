package dev.nline.internal.submit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** A stream whose bytes are made in a thread of its own, a few blocks ahead of the reader. */
public final class ReadAhead extends InputStream {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int BLOCKS = 4;

  /** Makes the bytes. What it throws, the reader gets after the blocks before. */
  public interface Producer {
    /**
     * Returns how many bytes it has put into the block: 0 at the end, and at each call after that.
     */
    int fill(byte[] block) throws IOException;
  }

  private final Producer producer;
  private final ExecutorService thread = UserThreads.pool(1, "nline read-ahead");
  private final Deque<Future<ByteBuffer>> ordered = new ArrayDeque<>();
  private ByteBuffer current = ByteBuffer.allocate(BLOCK_BYTES).flip();

  public ReadAhead(Producer producer) throws IOException {
    this.producer = producer;
    for (int i = 1; i < BLOCKS; i++) {
      order(new byte[BLOCK_BYTES]);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !current.hasRemaining()) {
      ByteBuffer next = UserThreads.await(ordered.element()); // one that has failed stays first
      ordered.remove();
      order(current.array());
      current = next;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return (count == 0 && length > 0) ? -1 : count;
  }

  @Override
  public void close() {
    UserThreads.stop(thread);
  }

  private void order(byte[] block) {
    ordered.add(thread.submit(() -> ByteBuffer.wrap(block, 0, producer.fill(block))));
  }
}
