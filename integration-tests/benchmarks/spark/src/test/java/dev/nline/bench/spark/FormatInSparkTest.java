package dev.nline.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.ExactNLineInputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.input.NLineInputFormat;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatInSparkTest {
  @Test
  void givesEachPartitionNLinesOfACompressedUtf16File(@TempDir java.nio.file.Path folder)
      throws IOException {
    java.nio.file.Path file = folder.resolve("in.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write("\ufeffa\nb\nc\n北\ne\n".getBytes(UTF_16LE));
    }
    Configuration conf = new Configuration();
    conf.setInt(NLineInputFormat.LINES_PER_MAP, 2);

    try (JavaSparkContext spark = new JavaSparkContext(SparkPeer.onLoopback())) {
      List<List<String>> partitions =
          spark
              .newAPIHadoopFile(
                  file.toString(),
                  ExactNLineInputFormat.class,
                  LongWritable.class,
                  Text.class,
                  conf)
              .map(record -> record._1() + ":" + record._2())
              .glom()
              .collect();

      assertThat(partitions)
          .containsExactly(List.of("0:a", "2:b"), List.of("4:c", "6:北"), List.of("10:e"));
    }
  }
}
