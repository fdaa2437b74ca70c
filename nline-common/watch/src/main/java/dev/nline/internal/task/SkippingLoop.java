package dev.nline.internal.task;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.read.ExactLineRecordReader;
import dev.nline.internal.settings.Overrides;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.Mapper;

/** Does what {@link Mapper#run} does, but goes on after a line that the mapper refuses. */
final class SkippingLoop {
  private SkippingLoop() {}

  /** Says whether a mapper has left the loop over its records to Hadoop. */
  static boolean canRun(Class<?> mapper) {
    return Overrides.isInherited(mapper, Mapper.class, "run", Mapper.Context.class);
  }

  static void run(
      Mapper<?, ?, ?, ?> mapper, MapContext<?, ?, ?, ?> context, ExactLineRecordReader reader)
      throws IOException, InterruptedException {
    Method map = step("map", Object.class, Object.class, Mapper.Context.class);
    call(step("setup", Mapper.Context.class), mapper, context);
    try {
      while (context.nextKeyValue()) {
        try {
          call(map, mapper, context.getCurrentKey(), context.getCurrentValue(), context);
        } catch (BadLineException e) {
          if (reader.linesInWork().isEmpty()) {
            throw e;
          }
          reader.refusals().refuse(reader.linesInWork(), String.valueOf(e.getMessage()));
        }
      }
    } finally {
      call(step("cleanup", Mapper.Context.class), mapper, context);
    }
  }

  /** The three steps are protected. */
  private static Method step(String name, Class<?>... parameters) {
    try {
      Method step = Mapper.class.getDeclaredMethod(name, parameters);
      step.setAccessible(true);
      return step;
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }

  private static void call(Method step, Object mapper, Object... args)
      throws IOException, InterruptedException {
    try {
      step.invoke(mapper, args);
    } catch (InvocationTargetException e) {
      ExceptionUtils.rethrow(requireNonNull(e.getCause()));
    } catch (IllegalAccessException e) {
      throw new AssertionError(e);
    }
  }
}
