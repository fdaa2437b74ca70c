package dev.nline.internal.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Keys that are each compared many times. A comparator that works on objects reads both keys anew
 * for each comparison. Here a key is read once, when it is put in its slot.
 *
 * <p>That gives the same order unless comparing changes a key. So the first comparisons are made in
 * both ways, with a tie for each, and after any difference only Hadoop's way is used.
 */
final class HeldKeys {
  private static final int TRIALS = 2000;

  /** A longer key is not held as an object, so that the slots take little memory. */
  private static final int LONGEST_KEY_BYTES = 512;

  private final KeyOrder order;
  private final byte[][] arrays;
  private final int[] records;
  private final WritableComparable<?>[] keys;
  private final boolean[] isRead;
  private final DataInputBuffer buffer = new DataInputBuffer();
  private @Nullable WritableComparator byObjects;
  private int trials;

  HeldKeys(KeyOrder order, int slots) {
    this.order = order;
    byObjects = order.byObjects();
    int size = slots + 1; // the last is for trials
    arrays = new byte[size][];
    records = new int[size];
    keys = new WritableComparable<?>[size];
    isRead = new boolean[size];
  }

  void put(int slot, byte[] bytes, int record) {
    arrays[slot] = bytes;
    records[slot] = record;
    isRead[slot] = false;
  }

  int compare(int slot, int other) {
    WritableComparator comparator = byObjects;
    if (comparator == null) {
      return compareBytes(slot, other);
    }
    if (trials == TRIALS) {
      return compareObjects(comparator, slot, other);
    }
    trials++;
    int sign = compareBytes(slot, other);
    try {
      boolean agrees =
          Integer.signum(compareObjects(comparator, slot, other)) == Integer.signum(sign);
      byObjects = agrees && outlastsATie(comparator, slot) ? comparator : null;
    } catch (RuntimeException keyWasUsedUp) {
      byObjects = null;
    }
    return sign;
  }

  /** A tie takes a comparator through all its steps, also those that the data seldom needs. */
  private boolean outlastsATie(WritableComparator comparator, int slot) {
    int copy = keys.length - 1;
    int expected = Integer.signum(compareBytes(slot, slot));
    put(copy, arrays[slot], records[slot]);
    int first = Integer.signum(compareObjects(comparator, slot, copy));
    put(copy, arrays[slot], records[slot]);
    return first == expected && Integer.signum(compareObjects(comparator, slot, copy)) == expected;
  }

  private int compareBytes(int slot, int other) {
    return order.compare(arrays[slot], records[slot], arrays[other], records[other]);
  }

  private int compareObjects(WritableComparator comparator, int slot, int other) {
    return (isRead[slot] || read(comparator, slot)) && (isRead[other] || read(comparator, other))
        ? comparator.compare(keys[slot], keys[other])
        : compareBytes(slot, other);
  }

  private boolean read(WritableComparator comparator, int slot) {
    int length = Records.keyLength(arrays[slot], records[slot]);
    if (length <= LONGEST_KEY_BYTES) {
      if (keys[slot] == null) {
        keys[slot] = comparator.newKey();
      }
      buffer.reset(arrays[slot], records[slot] + Records.HEADER, length);
      try {
        keys[slot].readFields(buffer);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      isRead[slot] = true;
    }
    return isRead[slot];
  }
}
