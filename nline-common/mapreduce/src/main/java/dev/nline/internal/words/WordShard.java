package dev.nline.internal.words;

import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A hash table for a part of the words of a {@link WordTable}. Words wait in a queue and are
 * counted thousands at a time, so the processor loads the table into its cache only once for all of
 * them.
 *
 * <p>The entries (see {@link WordEntry}) follow each other in one array, and an index of ints
 * points to them. The hash function has a random seed, so nobody can prepare an input whose words
 * all collide.
 */
final class WordShard {
  private static final int MAX_QUEUE_LONGS = 1 << 16;

  /**
   * The low bits of an index slot are a tag: this many bits of the word's hash. The other bits say
   * where the entry starts. A slot that is 0 is free.
   */
  private static final int TAG_BITS = 8;

  private static final int TAG = (1 << TAG_BITS) - 1;
  private static final int MAX_ENTRY_LONGS = 1 << (Integer.SIZE - 1 - TAG_BITS);

  private final long seed = ThreadLocalRandom.current().nextLong();
  private final long otherSeed = ThreadLocalRandom.current().nextLong();
  private final int maxQueueLongs;
  private final int maxEntryLongs;
  private final WordTable.Totals totals;

  private final int[] hashes = new int[64];
  private long[] queue = new long[64];
  private int queueLongs;

  private int[] index = new int[16];
  private long[] entries = new long[64];
  private int entryLongs = 1;
  private int words;

  WordShard(long maxBytes, WordTable.Totals totals) {
    // Half is for the entries, and a quarter each for the index and the queue.
    this.maxEntryLongs = (int) Math.min(maxBytes / 2 / Long.BYTES, MAX_ENTRY_LONGS);
    this.maxQueueLongs = Math.min(maxEntryLongs / 2, MAX_QUEUE_LONGS);
    this.totals = totals;
  }

  /** Adds an entry of the smallest size. */
  void add(long header, long low, long high) throws IOException, InterruptedException {
    int at = enqueue(WordEntry.MIN_LONGS);
    queue[at] = header;
    queue[at + 1] = low;
    queue[at + 2] = high;
  }

  /** Adds {@code count} occurrences of a longer word. */
  void add(byte[] bytes, int start, int end, long count) throws IOException, InterruptedException {
    int at = enqueue(WordEntry.longs(end - start));
    WordEntry.write(bytes, start, end, count, queue, at);
  }

  /** Gives every word and its count to {@link #totals}, and leaves the shard empty. */
  void flush() throws IOException, InterruptedException {
    countQueue();
    empty();
  }

  private int enqueue(int longs) throws IOException, InterruptedException {
    if (queueLongs + longs > queue.length) {
      countQueue();
      int wanted = Math.max(longs, Math.min(4 * queue.length, maxQueueLongs));
      queue = wanted > queue.length ? new long[wanted] : queue;
    }
    queueLongs += longs;
    return queueLongs - longs;
  }

  private void countQueue() throws IOException, InterruptedException {
    for (int at = 0; at < queueLongs; ) {
      int batch = lookAhead(at);
      for (int word = 0; word < batch; word++, at += WordEntry.longs(queue[at])) {
        count(at, hashes[word]);
      }
    }
    queueLongs = 0;
  }

  /**
   * Hashes the next words of the queue, reads their likely entries, and returns their number. No
   * read waits for another, so the processor fetches many entries into its cache at once.
   */
  private int lookAhead(int from) {
    int batch = 0;
    for (int at = from;
        at < queueLongs && batch < hashes.length;
        at += WordEntry.longs(queue[at])) {
      hashes[batch++] = hash(queue, at);
    }
    long seen = 0;
    for (int word = 0; word < batch; word++) {
      seen += entries[index[(hashes[word] >>> TAG_BITS) & (index.length - 1)] >>> TAG_BITS];
    }
    entries[0] = seen; // No entry starts at 0. Without this, the compiler would drop the reads.
    return batch;
  }

  private void count(int at, int hash) throws IOException, InterruptedException {
    int[] slots = index;
    for (int slot = hash >>> TAG_BITS, found;
        (found = slots[slot & (slots.length - 1)]) != 0;
        slot++) {
      int entry = found >>> TAG_BITS;
      if (((found ^ hash) & TAG) == 0 && WordEntry.isSameWord(queue, at, entries, entry)) {
        entries[entry] += queue[at] & -WordEntry.ONE;
        return;
      }
    }
    insert(at);
  }

  private void insert(int at) throws IOException, InterruptedException {
    int longs = WordEntry.longs(queue[at]);
    if (entryLongs + longs > maxEntryLongs) {
      empty();
    }
    if (entryLongs + longs > entries.length) {
      int doubled = Math.min(2 * entries.length, maxEntryLongs);
      entries = Arrays.copyOf(entries, Math.max(entryLongs + longs, doubled));
    }
    System.arraycopy(queue, at, entries, entryLongs, longs);
    link(entryLongs);
    entryLongs += longs;
    if (++words > index.length / 2) {
      index = new int[2 * index.length];
      for (int entry = 1; entry < entryLongs; entry += WordEntry.longs(entries[entry])) {
        link(entry);
      }
    }
  }

  private void link(int entry) {
    int hash = hash(entries, entry);
    int slot = hash >>> TAG_BITS;
    while (index[slot & (index.length - 1)] != 0) {
      slot++;
    }
    index[slot & (index.length - 1)] = (entry << TAG_BITS) | (hash & TAG);
  }

  private void empty() throws IOException, InterruptedException {
    byte[] buffer = new byte[WordEntry.MAX_BYTES + 1];
    for (int entry = 1; entry < entryLongs; entry += WordEntry.longs(entries[entry])) {
      WordEntry.report(entries, entry, buffer, totals);
    }
    Arrays.fill(index, 0);
    entryLongs = 1;
    words = 0;
  }

  private int hash(long[] from, int at) {
    long hash = mix(from[at + 1] ^ seed, from[at + 2] ^ otherSeed);
    // The length is not hashed, so words that differ only in NUL bytes at their end collide. That
    // does little harm, because at most 16 words can collide in this way.
    if (WordEntry.length(from[at]) > 16) {
      for (int i = WordEntry.MIN_LONGS; i < WordEntry.longs(from[at]); i++) {
        hash = mix(hash ^ seed, from[at + i] ^ otherSeed);
      }
    }
    return (int) (hash >>> 24);
  }

  /**
   * Mixes two numbers by an XOR of the two halves of their 128-bit product, so that each input bit
   * can change any bit of the result.
   */
  private static long mix(long a, long b) {
    return (a * b) ^ Math.multiplyHigh(a, b);
  }
}
