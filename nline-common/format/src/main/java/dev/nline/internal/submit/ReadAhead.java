package dev.nline.internal.submit;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are made in a thread of its own, a few blocks ahead of the reader. */
public final class ReadAhead extends InputStream {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int BLOCKS = 4;

  /** Writes all the bytes. What it throws, the reader gets after the last of them. */
  public interface Producer {
    void writeTo(OutputStream out) throws IOException;
  }

  private final BlockingQueue<ByteBuffer> filled = new ArrayBlockingQueue<>(BLOCKS + 1);
  private final BlockingQueue<ByteBuffer> free = new ArrayBlockingQueue<>(BLOCKS);
  private final ExecutorService thread = UserThreads.pool(1, "nline read-ahead");
  private volatile @Nullable Throwable failure;
  private @Nullable ByteBuffer current;

  public ReadAhead(Producer producer) throws IOException {
    for (int i = 0; i < BLOCKS; i++) {
      free.add(ByteBuffer.allocate(BLOCK_BYTES));
    }
    thread.execute(() -> produce(producer));
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (current == null || (!current.hasRemaining() && current.capacity() > 0)) {
      if (current != null) {
        free.add(current.clear());
      }
      current = take(filled);
    }
    if (current.capacity() == 0) {
      return failure == null ? -1 : ExceptionUtils.<Integer>rethrow(failure);
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  @Override
  public void close() {
    UserThreads.stop(thread);
  }

  private void produce(Producer producer) {
    try (OutputStream out = new Filler()) {
      producer.writeTo(out);
    } catch (Throwable e) {
      failure = e;
    }
    filled.add(ByteBuffer.allocate(0)); // the end
  }

  private static ByteBuffer take(BlockingQueue<ByteBuffer> queue) throws InterruptedIOException {
    try {
      return queue.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private final class Filler extends OutputStream {
    private @Nullable ByteBuffer block;

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] from, int start, int length) throws IOException {
      for (int done = 0; done < length; ) {
        block = block == null ? take(free) : block;
        int count = Math.min(length - done, block.remaining());
        block.put(from, start + done, count);
        done += count;
        if (!block.hasRemaining()) {
          close();
        }
      }
    }

    @Override
    public void close() {
      if (block != null) {
        filled.add(block.flip());
        block = null;
      }
    }
  }
}
