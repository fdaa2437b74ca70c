package dev.nline.internal.shuffle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.PlainJobs;
import dev.nline.internal.local.Engine;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.LongSumReducer;

/**
 * For random pairs and little memory, each reducer gets what a plain sort of all the pairs gives
 * it.
 */
class SortPropertyTest {
  private static final String KEYS = "test.keys";

  /** Their bytes make keys that differ only after the sort's prefix, or only in their length. */
  private static final List<String> PIECES =
      List.of("", "\0", "a", "é", "\uffff", "1234567", "common prefix 16");

  /**
   * Each kind takes another way through the sort: by a prefix of text, by a number, by bytes, or by
   * objects.
   */
  enum Keys {
    TEXT(random -> new Text(text(random))),
    LONG(random -> new LongWritable(random.nextLong() >> random.nextInt(64))),
    INT(random -> new IntWritable(random.nextInt() >> random.nextInt(32))),
    BYTES(random -> new BytesWritable(text(random).getBytes(UTF_8))),
    OBJECTS(random -> new Day(random.nextInt(2000) - 1000));

    @SuppressWarnings("ImmutableEnumChecker") // these functions keep no state
    final Function<Random, WritableComparable<?>> maker;

    Keys(Function<Random, WritableComparable<?>> maker) {
      this.maker = maker;
    }

    /** Returns the keys of one mapper. Most mappers have few, and some have enough to spill. */
    List<WritableComparable<?>> of(long seed) {
      Random random = new Random(seed);
      int count = random.nextInt(3) == 0 ? random.nextInt(50_000) : random.nextInt(40);
      return Stream.<WritableComparable<?>>generate(() -> maker.apply(random))
          .limit(count)
          .toList();
    }

    private static String text(Random random) {
      return random
          .ints(random.nextInt(5), 0, PIECES.size())
          .mapToObj(PIECES::get)
          .collect(Collectors.joining());
    }
  }

  /** A key with no comparator of its own. */
  public static final class Day implements WritableComparable<Day> {
    private int number;

    public Day() {}

    Day(int number) {
      this.number = number;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(number);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      number = in.readInt();
    }

    @Override
    public int compareTo(Day other) {
      return Integer.compare(number, other.number);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Day day && day.number == number;
    }

    @Override
    public int hashCode() {
      return number;
    }

    @Override
    public String toString() {
      return "day " + number;
    }
  }

  /** Its line is a seed. A pair's value is its place among the mapper's pairs. */
  static final class Scatters extends Mapper<LongWritable, Text, Object, LongWritable> {
    @Override
    protected void map(LongWritable offset, Text seed, Context context)
        throws IOException, InterruptedException {
      long place = 0;
      for (Object key :
          Keys.valueOf(context.getConfiguration().get(KEYS)).of(Long.parseLong(seed.toString()))) {
        context.write(key, new LongWritable(++place));
      }
    }
  }

  @Property(seed = "31", tries = 25, shrinking = net.jqwik.api.ShrinkingMode.OFF)
  void eachKeyComesOnceAndInOrderWithAllItsValues(
      @ForAll Keys keys,
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 6) int mappers,
      @ForAll @IntRange(min = 1, max = 3) int reducers,
      @ForAll boolean combines,
      @ForAll boolean hasLittleMemory)
      throws Exception {
    long[] seeds = new Random(seed).longs(mappers).toArray();
    java.nio.file.Path folder = Files.createTempDirectory("sort");
    try {
      Files.write(folder.resolve("in"), LongStream.of(seeds).mapToObj(Long::toString).toList());
      Job job = Engine.choose(PlainJobs.newJob(folder));
      job.getConfiguration().set(KEYS, keys.name());
      job.getConfiguration()
          .setLong(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, hasLittleMemory ? 50_000 : 50_000_000);
      job.setInputFormatClass(NLineInputFormat.class);
      FileInputFormat.setInputPaths(job, new Path(folder + "/in"));
      job.setMapperClass(Scatters.class);
      job.setReducerClass(LongSumReducer.class);
      job.setNumReduceTasks(reducers);
      job.setOutputKeyClass(keys.maker.apply(new Random(0)).getClass());
      job.setOutputValueClass(LongWritable.class);
      if (combines) {
        job.setCombinerClass(LongSumReducer.class);
      }

      SortedMap<String, String> files = PlainJobs.run(job);

      for (int reducer = 0; reducer < reducers; reducer++) {
        assertThat(files.get("part-r-0000" + reducer))
            .isEqualTo(rowsOf(reducer, reducers, keys, seeds));
      }
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static String rowsOf(int reducer, int reducers, Keys keys, long[] seeds) {
    Map<Object, Long> sums = new TreeMap<>(); // in the order of the keys' own compareTo
    for (long seed : seeds) {
      long place = 0;
      for (Object key : keys.of(seed)) {
        place++;
        if (new HashPartitioner<>().getPartition(key, null, reducers) == reducer) {
          sums.merge(key, place, Long::sum);
        }
      }
    }
    return sums.entrySet().stream()
        .map(sum -> sum.getKey() + "\t" + sum.getValue() + "\n")
        .collect(Collectors.joining());
  }
}
