package dev.nline.bench.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.split;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/** Takes the job's name, the input file and the output folder. */
public final class SparkPeer {
  private SparkPeer() {}

  public static void main(String[] args) {
    if (args[0].equals("parity")) {
      parity(args[1], args[2]);
    } else {
      wordCount(args[1], args[2]);
    }
  }

  static SparkConf onLoopback() {
    return new SparkConf()
        .setAppName("peer")
        .setMaster("local[*]")
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.log.level", "WARN")
        .set("spark.ui.enabled", "false");
  }

  private static void parity(String input, String output) {
    try (JavaSparkContext spark = new JavaSparkContext(onLoopback())) {
      spark
          .textFile(input)
          .zipWithIndex()
          .mapToPair(
              line -> new Tuple2<>(line._2() % 2 == 0 ? "odd" : "even", Long.parseLong(line._1())))
          .reduceByKey(Long::sum, 2)
          .map(sum -> sum._1() + "\t" + sum._2())
          .saveAsTextFile(output);
    }
  }

  private static void wordCount(String input, String output) {
    SparkSession spark = SparkSession.builder().config(onLoopback()).getOrCreate();
    spark
        .read()
        .text(input)
        .select(explode(split(col("value"), "\t")).as("word"))
        .groupBy("word")
        .count()
        .write()
        .option("sep", "\t")
        .csv(output);
    spark.stop();
  }
}
