package dev.nline.internal.classes;

import dev.nline.input.Internals;
import java.util.Map;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;

class HadoopInternalsTest {
  @Test
  void hadoopKeepsClassesInTheCachesThatAreCleared() {
    Internals.requireField("ClassCaches", ReflectionUtils.class, "CONSTRUCTOR_CACHE", Map.class);
    Internals.requireField(
        "ClassCaches", ReflectionUtils.class, "serialFactory", Configurable.class);
    Internals.requireField("ClassCaches", WritableComparator.class, "comparators", Map.class);
    Internals.requireField("ClassCaches", WritableFactories.class, "CLASS_TO_FACTORY", Map.class);
  }
}
