package dev.nline.internal.shuffle;

import dev.nline.internal.scan.ByteViews;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.io.serializer.Serializer;

/**
 * Serialized pairs, back to back. In memory and on disk, a record is its key's length, its value's
 * length, the key and the value.
 */
final class Records extends OutputStream {
  static final int HEADER = 2 * Integer.BYTES;

  private static final int ARRAY_LIMIT = Integer.MAX_VALUE - 16;

  private byte[] bytes = new byte[4096];
  private int size;

  static int keyLength(byte[] bytes, int record) {
    return ByteViews.getInt(bytes, record);
  }

  static int valueLength(byte[] bytes, int record) {
    return ByteViews.getInt(bytes, record + Integer.BYTES);
  }

  static int length(byte[] bytes, int record) {
    return HEADER + keyLength(bytes, record) + valueLength(bytes, record);
  }

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  /** Adds a pair with serializers that write to this object, and returns where it starts. */
  <K, V> int add(Serializer<K> keys, K key, Serializer<V> values, V value) throws IOException {
    int record = grow(HEADER);
    keys.serialize(key);
    int keyEnd = size;
    values.serialize(value);
    ByteViews.putInt(bytes, record, keyEnd - record - HEADER);
    ByteViews.putInt(bytes, record + Integer.BYTES, size - keyEnd);
    return record;
  }

  /** Returns a stream for serializers. A plain one would take a lock for each write. */
  DataOutputStream asData() {
    return new DataOutputStream(this) {
      @Override
      @SuppressWarnings("UnsynchronizedOverridesSynchronized")
      public void write(byte[] from, int start, int length) {
        Records.this.write(from, start, length);
      }
    };
  }

  @Override
  public void write(int oneByte) {
    int at = grow(1);
    bytes[at] = (byte) oneByte;
  }

  @Override
  public void write(byte[] from, int start, int length) {
    int at = grow(length);
    System.arraycopy(from, start, bytes, at, length);
  }

  private int grow(int more) {
    int end = Math.addExact(size, more);
    if (end > bytes.length) {
      bytes =
          Arrays.copyOf(bytes, (int) Math.max(end + 16L, Math.min(2L * bytes.length, ARRAY_LIMIT)));
    }
    size = end;
    return end - more;
  }
}
