package dev.nline.internal.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Random;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.junit.jupiter.api.Test;

class GatheredWritesTest {
  @Test
  void writesOfAnySizeArriveInOrderAndThePositionCountsThem() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    ByteArrayOutputStream expected = new ByteArrayOutputStream();
    Random random = new Random(3);
    try (FSDataOutputStream out = GatheredWrites.around(new FSDataOutputStream(file, null))) {
      for (int step = 0; step < 2000; step++) {
        byte[] bytes = new byte[random.nextInt(1 << random.nextInt(15))];
        random.nextBytes(bytes);
        out.write(bytes);
        out.writeByte(step);
        expected.write(bytes);
        expected.write(step);
        assertThat(out.getPos()).isEqualTo(expected.size()).isEqualTo(out.size());
        if (step % 100 == 0) {
          out.hflush();
          assertThat(file.size()).isEqualTo(expected.size());
        }
      }
    }
    assertThat(file.toByteArray()).isEqualTo(expected.toByteArray());
  }
}
