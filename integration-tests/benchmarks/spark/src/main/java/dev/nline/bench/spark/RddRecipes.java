package dev.nline.bench.spark;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * The recipes' Java code on Spark's RDDs. Takes the recipe's name, the output folder and the
 * inputs. It cuts CSV at commas and cleans no key, which is less work than the recipes do.
 */
public final class RddRecipes {
  private RddRecipes() {}

  private record SumAndCount(BigDecimal sum, long count) implements Serializable {}

  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(SparkPeer.onLoopback())) {
      JavaRDD<String> lines = spark.textFile(args[2]);
      JavaRDD<String> rows =
          switch (args[0]) {
            case "textbook" -> rows(counts(lines));
            case "in-mapper" -> rows(inMapper(lines));
            case "top" ->
                rows(spark.parallelizePairs(counts(lines).takeOrdered(10, new MostFrequent())));
            case "index" -> index(spark.wholeTextFiles(args[2]));
            case "average" -> average(table(lines));
            case "secondary-sort" -> secondarySort(table(lines));
            case "join" ->
                rows(
                    table(lines)
                        .join(table(spark.textFile(args[3])))
                        .mapValues(both -> both._1() + "\t" + both._2()));
            case "number" ->
                lines
                    .zipWithIndex()
                    .map(
                        line ->
                            StringUtils.leftPad(Long.toString(line._2() + 1), 6)
                                + "\t"
                                + line._1());
            case "fastq" -> rows(bases(lines));
            case "sweep" -> lines.map(RddRecipes::settle);
            default -> throw new IllegalArgumentException(args[0]);
          };
      rows.saveAsTextFile(args[1]);
    }
  }

  private static JavaRDD<String> rows(JavaPairRDD<String, ?> pairs) {
    return pairs.map(pair -> pair._1() + "\t" + pair._2());
  }

  private static List<String> words(String line) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(line); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  private static JavaPairRDD<String, Long> counts(JavaRDD<String> lines) {
    return lines
        .flatMap(line -> words(line).iterator())
        .mapToPair(word -> new Tuple2<>(word, 1L))
        .reduceByKey(Long::sum);
  }

  private static JavaPairRDD<String, Long> inMapper(JavaRDD<String> lines) {
    return lines
        .mapPartitionsToPair(
            split -> {
              Map<String, Long> totals = new HashMap<>();
              split.forEachRemaining(
                  line -> words(line).forEach(word -> totals.merge(word, 1L, Long::sum)));
              return totals.entrySet().stream()
                  .map(total -> new Tuple2<>(total.getKey(), total.getValue()))
                  .iterator();
            })
        .reduceByKey(Long::sum);
  }

  private record MostFrequent() implements Comparator<Tuple2<String, Long>>, Serializable {
    @Override
    public int compare(Tuple2<String, Long> one, Tuple2<String, Long> other) {
      int byCount = other._2().compareTo(one._2());
      return byCount != 0 ? byCount : one._1().compareTo(other._1());
    }
  }

  private static JavaRDD<String> index(JavaPairRDD<String, String> files) {
    return rows(
        files
            .flatMapToPair(
                file -> {
                  String name = file._1().substring("file:".length());
                  return words(file._2()).stream().map(word -> new Tuple2<>(word, name)).iterator();
                })
            .groupByKey()
            .mapValues(
                names -> {
                  Map<String, Long> counts = new TreeMap<>();
                  names.forEach(name -> counts.merge(name, 1L, Long::sum));
                  StringJoiner list = new StringJoiner(" ");
                  counts.forEach((name, count) -> list.add(name + ":" + count));
                  return list.toString();
                }));
  }

  private static JavaPairRDD<String, String> table(JavaRDD<String> lines) {
    return lines
        .filter(line -> !line.startsWith("name,"))
        .map(line -> line.split(",", -1))
        .mapToPair(cells -> new Tuple2<>(cells[0], cells[1]));
  }

  private static JavaRDD<String> average(JavaPairRDD<String, String> table) {
    return rows(
        table
            .mapValues(number -> new SumAndCount(new BigDecimal(number), 1))
            .reduceByKey(
                (one, other) -> new SumAndCount(one.sum.add(other.sum), one.count + other.count))
            .mapValues(
                total ->
                    total
                        .sum
                        .divide(BigDecimal.valueOf(total.count), MathContext.DECIMAL64)
                        .toPlainString()));
  }

  private static JavaRDD<String> secondarySort(JavaPairRDD<String, String> table) {
    return rows(
        table
            .groupByKey()
            .flatMapValues(
                cells -> {
                  List<BigDecimal> numbers = new ArrayList<>();
                  cells.forEach(cell -> numbers.add(new BigDecimal(cell)));
                  Collections.sort(numbers);
                  return IntStream.range(0, numbers.size())
                      .mapToObj(
                          i -> (i + 1) + "\t" + numbers.get(i).stripTrailingZeros().toPlainString())
                      .iterator();
                }));
  }

  private static JavaPairRDD<String, Long> bases(JavaRDD<String> lines) {
    return lines
        .zipWithIndex()
        .filter(line -> line._2() % 4 == 1)
        .keys()
        .mapPartitionsToPair(
            split -> {
              long[] counts = new long[128];
              split.forEachRemaining(bases -> bases.chars().forEach(base -> counts[base]++));
              return IntStream.range(0, counts.length)
                  .filter(base -> counts[base] > 0)
                  .mapToObj(base -> new Tuple2<>(Character.toString(base), counts[base]))
                  .iterator();
            })
        .reduceByKey(Long::sum);
  }

  private static String settle(String line) {
    double rate = Double.parseDouble(line);
    double population = 0.2;
    for (int year = 0; year < 1_000_000; year++) {
      population *= rate * (1 - population);
    }
    return String.format(Locale.ROOT, "%s\t%.4f", line, population);
  }
}
