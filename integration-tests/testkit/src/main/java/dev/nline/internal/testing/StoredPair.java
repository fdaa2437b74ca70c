package dev.nline.internal.testing;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/**
 * A pair as Hadoop carries it between tasks. Whoever reads it meets the mistakes of its {@code
 * write} and {@code readFields}.
 */
public final class StoredPair {
  final Class<? extends Writable> keyClass;
  final Class<? extends Writable> valueClass;
  final byte[] key;
  final byte[] value;

  private StoredPair(Writable key, Writable value) {
    keyClass = key.getClass();
    valueClass = value.getClass();
    this.key = bytesOf(key);
    this.value = bytesOf(value);
  }

  public static StoredPair of(Writable key, Writable value) {
    return new StoredPair(key, value);
  }

  Map.Entry<Writable, Writable> read(Configuration conf) throws IOException {
    return Map.entry(read(keyClass, key, conf), read(valueClass, value, conf));
  }

  private static Writable read(Class<? extends Writable> type, byte[] bytes, Configuration conf)
      throws IOException {
    Writable item = ReflectionUtils.newInstance(type, conf);
    DataInputBuffer in = bufferOf(bytes);
    try {
      item.readFields(in);
      if (in.available() == 0) {
        return item;
      }
    } catch (EOFException readTooMuch) {
      // The message below fits this too.
    }
    throw new IOException(
        "readFields of " + type.getName() + " does not read what write has written");
  }

  private static byte[] bytesOf(Writable item) {
    DataOutputBuffer out = new DataOutputBuffer();
    try {
      item.write(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  static DataInputBuffer bufferOf(byte[] bytes) {
    DataInputBuffer buffer = new DataInputBuffer();
    buffer.reset(bytes, bytes.length);
    return buffer;
  }
}
