package dev.nline.internal.files;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;

/** Which hosts hold which parts of a file. */
public final class BlockMap {
  /** More would swell the split metadata, which Hadoop caps, for little gain. */
  public static final int HOSTS_PER_SPLIT = 3;

  public static final BlockMap NO_BLOCKS = new BlockMap();

  /**
   * One block of a file.
   *
   * @param start the offset of its first byte
   * @param end the offset after its last
   * @param hosts the hosts that have a copy
   */
  public record Block(long start, long end, List<String> hosts) {}

  private final TreeMap<Long, Block> blocks = new TreeMap<>();

  private BlockMap() {}

  /** Asks the file system. A local file has no blocks. */
  public static BlockMap of(InputFile file, Configuration conf) throws IOException {
    if (file.isLocal()) {
      return NO_BLOCKS;
    }
    BlockMap map = new BlockMap();
    FileSystem fs = Storage.of(file.path(), conf);
    for (BlockLocation block : fs.getFileBlockLocations(file.path(), 0, file.length())) {
      List<String> hosts = Stream.of(block.getHosts()).map(String::intern).distinct().toList();
      long start = block.getOffset();
      map.blocks.put(start, new Block(start, start + block.getLength(), hosts));
    }
    return map;
  }

  /** Returns the blocks in order. */
  public List<Block> blocks() {
    return List.copyOf(blocks.values());
  }

  /** Returns the hosts that hold most of a range, the one with most first. */
  public List<String> hostsOf(long start, long end) {
    Map<String, Long> held = new HashMap<>();
    addBytesByHost(start, end, held);
    return bestHosts(held);
  }

  /** Adds how much of a range each host holds. */
  public void addBytesByHost(long start, long end, Map<String, Long> held) {
    long from = requireNonNullElse(blocks.floorKey(start), start);
    for (Block block : blocks.subMap(from, end).values()) {
      long shared = Math.min(end, block.end) - Math.max(start, block.start);
      block.hosts.forEach(host -> held.merge(host, shared, Long::sum));
    }
  }

  /** Returns the hosts that hold most, the one with most first. */
  public static List<String> bestHosts(Map<String, Long> held) {
    return held.isEmpty()
        ? List.of()
        : new TreeMap<>(held)
            .entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(HOSTS_PER_SPLIT)
                .map(Map.Entry::getKey)
                .toList();
  }
}
