package dev.nline.bench.peers;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The floor: a JVM that reads the file, on one thread, and does nothing with it. */
public final class PlainRead {
  private PlainRead() {}

  public static void main(String[] args) throws IOException {
    byte[] buffer = new byte[128 << 10];
    long total = 0;
    try (InputStream in = Files.newInputStream(Path.of(args[0]))) {
      for (int read; (read = in.read(buffer)) >= 0; ) {
        total += read;
      }
    }
    System.out.println(total);
  }
}
