package dev.nline.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.util.VersionInfo;

/** Asserts that a private member of Hadoop is still what a class of the kit takes it for. */
public final class Internals {
  private Internals() {}

  public static void requireField(String user, Class<?> owner, String name, Class<?> type) {
    assertThat(FieldUtils.getField(owner, name, true))
        .as(
            "%s needs the field %s.%s, of type %s, in Hadoop %s",
            user, owner.getName(), name, type.getSimpleName(), VersionInfo.getVersion())
        .isNotNull()
        .matches(field -> type.isAssignableFrom(field.getType()));
  }

  public static void requireMethods(String user, Class<?> owner, String... names) {
    assertThat(Stream.of(owner.getDeclaredMethods()).map(java.lang.reflect.Method::getName))
        .as(
            "%s needs these methods of %s in Hadoop %s",
            user, owner.getName(), VersionInfo.getVersion())
        .contains(names);
  }
}
