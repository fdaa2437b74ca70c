package dev.nline.internal.scan;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Replaces {@link ByteViews} in a jar for Java 8, which has no {@code VarHandle}. It is slower. */
public final class ByteViewsForJava8 {
  private ByteViewsForJava8() {}

  public static long getLong(byte[] bytes, int at) {
    return view(bytes).getLong(at);
  }

  public static void putLong(byte[] bytes, int at, long number) {
    view(bytes).putLong(at, number);
  }

  public static int getInt(byte[] bytes, int at) {
    return view(bytes).getInt(at);
  }

  public static void putInt(byte[] bytes, int at, int number) {
    view(bytes).putInt(at, number);
  }

  private static ByteBuffer view(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
