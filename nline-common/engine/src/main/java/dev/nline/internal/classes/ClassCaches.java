package dev.nline.internal.classes;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableFactories;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop keeps each class that it has made an object of, for the life of the JVM. With that it
 * would keep the static fields of every task that has ended, such as a table that each has read.
 */
final class ClassCaches {
  private static final Map<Class<?>, String> FIELDS =
      Map.of(
          ReflectionUtils.class,
          "CONSTRUCTOR_CACHE",
          WritableComparator.class,
          "comparators",
          WritableFactories.class,
          "CLASS_TO_FACTORY");

  private ClassCaches() {}

  static void forget(ClassLoader loader) {
    for (Map.Entry<Class<?>, String> field : FIELDS.entrySet()) {
      Map<?, ?> cache = (Map<?, ?>) requireNonNull(read(field.getKey(), field.getValue()));
      cache.keySet().removeIf(type -> loader.equals(((Class<?>) type).getClassLoader()));
      cache.values().forEach(kept -> release(kept, loader));
    }
    release(read(ReflectionUtils.class, "serialFactory"), loader);
  }

  /** An object that all tasks share keeps the settings of one of them, and so its classes. */
  private static void release(@Nullable Object kept, ClassLoader loader) {
    if (kept instanceof Configurable shared
        && shared.getConf() != null
        && loader.equals(shared.getConf().getClassLoader())) {
      shared.getConf().setClassLoader(loader.getParent());
    }
  }

  private static @Nullable Object read(Class<?> owner, String field) {
    try {
      return FieldUtils.readStaticField(owner, field, true);
    } catch (IllegalAccessException e) {
      throw new LinkageError("this Hadoop's caches cannot be cleared", e);
    }
  }
}
