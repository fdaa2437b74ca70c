package dev.nline.internal.split;

import dev.nline.input.Internals;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HadoopInternalsTest {
  @ParameterizedTest
  @ValueSource(strings = {"org.apache.hadoop.mapreduce.lib.input", "org.apache.hadoop.mapred.lib"})
  void aSplitOfMultipleInputsTellsWhatItWraps(String api) throws ClassNotFoundException {
    Internals.requireMethods(
        "TaggedSplits",
        Class.forName(api + ".TaggedInputSplit"),
        "getInputSplit",
        "getInputFormatClass",
        "getMapperClass");
  }
}
