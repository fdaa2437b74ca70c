package dev.nline.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Input for the tests. */
final class Samples {
  static final Path CHECKOUT = Path.of(System.getProperty("nline.checkout", "..")).toAbsolutePath();

  private Samples() {}

  static byte[] sample(String name) throws IOException {
    return Files.readAllBytes(CHECKOUT.resolve("docs/samples").resolve(name));
  }

  static byte[] numbers(int first, int last, String end) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> n + end)
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(file)) {
      out.write(content);
    }
    return file.toByteArray();
  }

  /** Returns settings for a plain job. Hadoop's default folders belong to their first user. */
  static String ownFolders(Path temp) {
    return """
        <configuration>
          <property><name>hadoop.tmp.dir</name><value>%1$s</value></property>
          <property><name>mapreduce.jobtracker.staging.root.dir</name><value>%1$s</value></property>
        </configuration>
        """
        .formatted(temp);
  }
}
