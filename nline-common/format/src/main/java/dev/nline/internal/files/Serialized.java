package dev.nline.internal.files;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Java serialization, compressed. Only the job's owner can write what is read here. */
public final class Serialized {
  private Serialized() {}

  /** A test's notes hold all its records. The usual level would take longer than its mappers. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream to) throws IOException {
      super(to, 8192);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  public static void store(Serializable object, OutputStream to) throws IOException {
    try (ObjectOutputStream out =
        new ObjectOutputStream(new BufferedOutputStream(new QuickGzip(to)))) {
      out.writeObject(object);
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // callers load what they stored
  public static <T extends Serializable> T load(InputStream from) throws IOException {
    try (from;
        ObjectInputStream in =
            new ObjectInputStream(new BufferedInputStream(new GZIPInputStream(from)))) {
      return (T) in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
