package dev.nline.internal.scan;

import org.apache.commons.io.EndianUtils;

/** Replaces {@link ByteViews} in a jar for Java 8, which has no {@code VarHandle}. It is slower. */
public final class ByteViewsForJava8 {
  private ByteViewsForJava8() {}

  public static long getLong(byte[] bytes, int at) {
    return EndianUtils.readSwappedLong(bytes, at);
  }

  public static void putLong(byte[] bytes, int at, long number) {
    EndianUtils.writeSwappedLong(bytes, at, number);
  }

  public static int getInt(byte[] bytes, int at) {
    return EndianUtils.readSwappedInteger(bytes, at);
  }

  public static void putInt(byte[] bytes, int at, int number) {
    EndianUtils.writeSwappedInteger(bytes, at, number);
  }
}
