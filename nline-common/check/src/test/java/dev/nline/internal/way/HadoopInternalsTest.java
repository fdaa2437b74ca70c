package dev.nline.internal.way;

import dev.nline.input.Internals;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.junit.jupiter.api.Test;

class HadoopInternalsTest {
  @Test
  void aReducersContextHasTheFieldsThatAreReplaced() {
    Internals.requireField(
        "NewObjects", WrappedReducer.Context.class, "reduceContext", ReduceContext.class);
    Internals.requireField(
        "NewObjects", ReduceContextImpl.class, "valueDeserializer", Deserializer.class);
    Internals.requireField("NewObjects", ReduceContextImpl.class, "key", Object.class);
  }
}
