package dev.nline.internal.plan;

import dev.nline.internal.files.BlockMap;
import dev.nline.internal.split.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Puts pieces into splits: each into its own or, where that is allowed, small ones together. */
final class SplitPacker {
  /** Bounds the memory that one task needs for its split. */
  private static final int MAX_PIECES = 10_000;

  /** Pieces that will be one split. */
  static final class Bundle {
    private final SortedMap<Integer, Piece> pieces = new TreeMap<>();
    private final Map<String, Long> bytesByHost = new HashMap<>();
    private long bytes;

    List<Piece> pieces() {
      return List.copyOf(pieces.values());
    }

    List<String> hosts() {
      return BlockMap.bestHosts(bytesByHost);
    }

    private void add(Bundle other) {
      pieces.putAll(other.pieces);
      other.bytesByHost.forEach((host, held) -> bytesByHost.merge(host, held, Long::sum));
      bytes += other.bytes;
    }
  }

  private final long bytesPerSplit;
  private final boolean keepsOrder;
  private final List<Bundle> full = new ArrayList<>();
  private final Map<String, Bundle> filling = new TreeMap<>();
  private int piecesSeen;

  /** With {@code keepsOrder}, only neighbours share a split; else, pieces on one host. */
  SplitPacker(long bytesPerSplit, boolean keepsOrder) {
    this.bytesPerSplit = bytesPerSplit;
    this.keepsOrder = keepsOrder;
  }

  /** Takes the next piece in input order. */
  void add(Piece piece, BlockMap blocks, boolean mayShare) {
    Bundle one = new Bundle();
    one.pieces.put(piecesSeen++, piece);
    one.bytes = piece.bytes();
    blocks.addBytesByHost(piece.start().offset(), piece.end(), one.bytesByHost);
    if (mayShare) {
      List<String> hosts = keepsOrder ? List.of() : one.hosts();
      fill(
          hosts.stream()
              .filter(filling::containsKey)
              .findFirst()
              .orElse(hosts.isEmpty() ? "" : hosts.get(0)),
          one);
      return;
    }
    if (keepsOrder) {
      closeAll();
    }
    full.add(one);
  }

  /** Returns the splits' contents, in the order of their first pieces. */
  List<Bundle> finish() {
    // What is left for each host is not worth a task each.
    List<Bundle> leftovers = List.copyOf(filling.values());
    filling.clear();
    leftovers.forEach(leftover -> fill("", leftover));
    closeAll();
    full.sort(Comparator.comparing(bundle -> bundle.pieces.firstKey()));
    return full;
  }

  private void fill(String host, Bundle more) {
    Bundle open = filling.get(host);
    if (open != null
        && open.bytes + more.bytes / 2 <= bytesPerSplit
        && open.pieces.size() + more.pieces.size() <= MAX_PIECES) {
      open.add(more);
      return;
    }
    if (open != null) {
      full.add(open);
    }
    filling.put(host, more);
  }

  private void closeAll() {
    full.addAll(filling.values());
    filling.clear();
  }
}
