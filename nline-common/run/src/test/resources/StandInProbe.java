package dev.nline.internal.probe;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.ref.Cleaner;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.*;
import java.nio.file.Path;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Predicate;
import java.util.regex.*;
import java.util.stream.*;

/** Prints what each line of tested-calls.txt does, on ordinary values and at the edges. */
public class StandInProbe {
  record Sale(String name, long count, double price, float tax, char mark, boolean isPaid, List<Integer> days) {}

  record Nothing() {}

  sealed interface Shape permits Square {}

  record Square(int side) implements Shape {}

  private static final String[] TEXTS = {"", " ", "a", " \t\u2003a b\u3000\n", "\u00a0x\u00a0", "a\r\nb\rc\n\nd\n", "\n", "\ud83d\ude00 \u0001\u0002"};
  private static final long[] NUMBERS = {0, 1, -1, 7, -7, 1L << 32, (1L << 32) - 1, Long.MAX_VALUE, Long.MIN_VALUE, 0x7edcba9876543210L};

  public static void main(String[] args) throws Exception {
    language();
    texts();
    numbers();
    streamsOfBytes();
    buffers();
    collections();
    optionals();
    forTheKit();
  }

  private static void language() {
    for (double price : new double[] {2.5, Double.NaN, -0.0}) {
      Sale sale = new Sale(null, Long.MIN_VALUE, price, (float) price, 'x', true, List.of(1));
      Sale same = new Sale(null, Long.MIN_VALUE, price, (float) price, 'x', true, List.of(1));
      Sale free = new Sale(null, Long.MIN_VALUE, 0.0, 0f, 'x', true, List.of(1));
      show(() -> List.of(sale, sale.equals(same), sale.hashCode() == same.hashCode(), sale.equals(free), sale.equals(null), sale.equals("")));
    }
    record Local(int a$b, short year, byte day, int[] none) {}
    Local local = new Local(1, (short) -2, (byte) -3, null);
    show(() -> List.of(local, local.equals(new Local(1, (short) -2, (byte) -3, null)), local.hashCode() == local.hashCode()));
    Shape shape = new Square(3);
    show(() -> List.of(new Nothing(), new Nothing().equals(new Nothing()), shape instanceof Square square ? square.side : 0));
    for (String text : TEXTS) {
      char letter = 'c';
      byte small = (byte) -text.length();
      Object none = null;
      float third = text.length() / 3f;
      show(() -> text + letter + "\u0001" + small + none + "\u0002" + third + (long) small + (double) third + text.isEmpty() + (char) (letter + small));
    }
  }

  private static void texts() {
    for (String text : TEXTS) {
      show(() -> List.of(text.strip(), text.stripLeading(), text.stripTrailing(), text.isBlank(), text.lines().toList()));
      show(() -> List.of(text.repeat(0), text.repeat(3), "%s|%5.1f".formatted(text, 2.25), new StringBuilder(text).isEmpty()));
      show(() -> List.of(URLEncoder.encode(text, UTF_8), URLDecoder.decode(URLEncoder.encode(text, UTF_8), UTF_8)));
      show(() -> Pattern.compile("\\w|$").matcher(text).results().map(MatchResult::start).toList());
      show(() -> Pattern.compile("(\\w)").matcher(text).results().toList().stream().map(found -> found.group(1)).toList());
      show(() -> Predicate.not(Pattern.compile("\\w").asMatchPredicate()).test(text));
      show(() -> HexFormat.of().formatHex(text.getBytes(UTF_8)));
    }
    show(() -> "a".repeat(-1));
    show(() -> URLDecoder.decode("%g", UTF_8));
    show(() -> Character.toString(0x1F600) + Character.toString(65));
    show(() -> Character.toString(-1));
    show(() -> List.of(String[].class.getPackageName(), int.class.getPackageName(), Sale.class.getPackageName()));
    show(() -> Path.of("a", "", "b/"));
    show(() -> new IndexOutOfBoundsException(5).getMessage());
  }

  private static void numbers() {
    for (long one : NUMBERS) {
      show(() -> List.of(HexFormat.of().toHexDigits(one), Math.floorMod(one, 5), Math.floorMod(one, -5), Math.floorDiv(one, -5), Duration.ofMillis(one).toSeconds()));
      show(() -> LongStream.of(NUMBERS).mapToObj(other -> Math.multiplyHigh(one, other)).toList());
    }
  }

  /** Gives at most three bytes at a time, and never skips. */
  private static InputStream slow(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] into, int start, int wanted) {
        return super.read(into, start, Math.min(3, wanted));
      }
    };
  }

  private static InputStream stream(int length) {
    return new FilterInputStream(slow(length)) {
      @Override
      public long skip(long count) {
        return 0;
      }
    };
  }

  private static void streamsOfBytes() {
    for (int length : new int[] {0, 1, 10, 20_000}) {
      show(() -> Arrays.hashCode(stream(length).readAllBytes()));
      show(() -> {
        byte[] into = new byte[12];
        return List.of(stream(length).readNBytes(into, 2, 10), stream(length).readNBytes(into, 0, 0), Arrays.toString(into));
      });
      show(() -> {
        InputStream in = stream(length);
        in.skipNBytes(10);
        return in.read();
      });
      show(() -> {
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        return List.of(stream(length).transferTo(copy), Arrays.hashCode(copy.toByteArray()), stream(length).transferTo(OutputStream.nullOutputStream()));
      });
    }
    show(() -> new ByteArrayInputStream(new byte[3], 1, 2).readAllBytes().length);
    show(() -> List.of(InputStream.nullInputStream().read(), InputStream.nullInputStream().read(new byte[4]), InputStream.nullInputStream().readAllBytes().length));
    show(() -> {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      new PrintStream(out, true, UTF_16BE).print("\u00e9");
      new PrintWriter(out, true, UTF_16BE).println("\u4e2d");
      return out.toString(UTF_16BE);
    });
  }

  private static void buffers() {
    show(() -> ByteBuffer.allocate(9).position(2).mark().position(5).reset().limit(7).slice().capacity());
    show(() -> ByteBuffer.allocate(9).put((byte) 1).flip().duplicate().remaining());
    show(() -> ByteBuffer.allocate(9).limit(4).position(3).rewind().remaining() + " " + ByteBuffer.allocate(9).limit(4).clear().remaining());
    show(() -> ByteBuffer.allocate(1).position(2));
    show(() -> CharBuffer.wrap("abcdef").limit(5).position(3).flip().toString());
    show(() -> IntBuffer.wrap(new int[] {4, 5}).position(1).get());
  }

  private static void collections() {
    show(() -> List.of(List.of(), List.of(1), List.of(1, 2), List.of(1, 2, 3), List.of(1, 2, 3, 4), List.of(1, 2, 3, 4, 5), List.of(1, 2, 3, 4, 5, 6),
        List.of(1, 2, 3, 4, 5, 6, 7), List.of(1, 2, 3, 4, 5, 6, 7, 8), List.of(1, 2, 3, 4, 5, 6, 7, 8, 9)));
    show(() -> Stream.of(Set.of(), Set.of(1), Set.of(1, 2), Set.of(1, 2, 3), Set.of(1, 2, 3, 4), Set.of(1, 2, 3, 4, 5), Set.of(1, 2, 3, 4, 5, 6),
        Set.of(1, 2, 3, 4, 5, 6, 7), Set.of(1, 2, 3, 4, 5, 6, 7, 8), Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9), Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
        Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11), Set.copyOf(List.of(2, 1, 2))).map(TreeSet::new).toList());
    show(() -> Stream.of(Map.of(), Map.of(1, -1), Map.of(1, -1, 2, -2), Map.of(1, -1, 2, -2, 3, -3), Map.of(1, -1, 2, -2, 3, -3, 4, -4),
        Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5), Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6), Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7),
        Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8), Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8, 9, -9),
        Map.of(1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8, 9, -9, 10, -10), Map.ofEntries(Map.entry(1, -1), Map.entry(2, -2))).map(TreeMap::new).toList());
    show(() -> {
      List<Integer> list = new ArrayList<>(List.of(1));
      Map<Integer, Integer> map = new HashMap<>(Map.of(1, 2));
      List<Object> copies = List.of(List.copyOf(list), Set.copyOf(list), Map.copyOf(map), list.stream().toList(), list.stream().collect(Collectors.toUnmodifiableList()));
      list.set(0, 9);
      map.put(1, 9);
      return copies;
    });
    show(() -> List.of(1, 2).set(0, 3));
    show(() -> Stream.of(1, null).toList());
    show(() -> Stream.of(1).toList().add(2));
    show(() -> Map.entry(1, 2).equals(new AbstractMap.SimpleEntry<>(1, 2)));
    show(() -> Arrays.toString(new ArrayList<>(List.of("a")).toArray(String[]::new)));
    show(() -> Stream.of(null, "a").flatMap(Stream::ofNullable).toList());
  }

  private static void optionals() {
    for (String value : new String[] {null, "a"}) {
      Optional<String> maybe = Optional.ofNullable(value);
      List<String> called = new ArrayList<>();
      maybe.ifPresentOrElse(called::add, () -> called.add("none"));
      show(() -> List.of(called, maybe.isEmpty(), maybe.or(() -> Optional.of("b")), Stream.of(maybe).flatMap(Optional::stream).count()));
      show(maybe::orElseThrow);
      show(() -> Objects.requireNonNullElse(value, "b") + Objects.requireNonNullElseGet(value, () -> "c"));
      show(() -> maybe.stream().mapToInt(String::length).max().isEmpty() + " " + maybe.stream().mapToLong(String::length).max().isEmpty());
      show(() -> maybe.stream().mapToLong(String::length).max().orElseThrow());
    }
  }

  private static void forTheKit() {
    show(() -> List.of("a,b".split(",")));
    byte[] bytes = {1, 2, 1, 2, 3};
    show(() -> List.of(Arrays.equals(bytes, 0, 2, bytes, 2, 4), Arrays.equals(bytes, 0, 3, bytes, 2, 5), Arrays.equals(bytes, 0, 1, bytes, 0, 2), Arrays.equals(bytes, 5, 5, bytes, 0, 0)));
    show(() -> Pattern.compile("(\\w)").matcher("a-b").replaceAll(found -> "$1" + found.start()));
    for (int limit = 0; limit < 5; limit++) {
      int below = limit;
      show(() -> Stream.of(1, 2, 3, 1).takeWhile(number -> number < below).toList());
    }
    show(() -> List.of(Sale.class.getNestHost(), StandInProbe.class.getNestHost()));
    show(Caller::ask);
    show(() -> {
      List<String> cleaned = new ArrayList<>();
      Cleaner.create().register(cleaned, () -> cleaned.add("once")).clean();
      return cleaned;
    });
    show(() -> new CompletableFuture<String>().completeOnTimeout(null, 1, TimeUnit.MILLISECONDS).join());
    show(() -> CompletableFuture.completedFuture("a").completeOnTimeout("b", 1, TimeUnit.MILLISECONDS).join());
  }

  static class Caller {
    static Class<?> ask() {
      return whoCalls();
    }
  }

  static Class<?> whoCalls() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
  }

  private static void show(Callable<?> trial) {
    String result;
    try {
      result = String.valueOf(trial.call());
    } catch (Exception e) {
      result = e.getClass().getName();
    }
    System.out.println(result.chars().mapToObj(c -> c < ' ' || c > '~' ? "<" + c + ">" : String.valueOf((char) c)).collect(Collectors.joining()));
  }
}
