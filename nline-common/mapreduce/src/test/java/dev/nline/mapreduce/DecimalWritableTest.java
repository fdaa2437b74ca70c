package dev.nline.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DecimalWritableTest {
  static Stream<String> numbers() {
    return Stream.of("0", "-12.50", "1E+30", "1E-9", "7".repeat(1000));
  }

  /** Users have SequenceFiles with these bytes. */
  @ParameterizedTest
  @MethodSource("numbers")
  void isStoredAsTheTextOfItsNumber(String number) throws IOException {
    byte[] stored = WritableUtils.toByteArray(new Text(number));
    DecimalWritable read = new DecimalWritable();
    read.readFields(new DataInputStream(new ByteArrayInputStream(stored)));

    assertThat(read.get()).isEqualTo(new BigDecimal(number));
    assertThat(WritableUtils.toByteArray(read)).isEqualTo(stored);
  }
}
