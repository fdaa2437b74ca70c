package dev.nline.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** An exact number of any size. It prints in plain digits, with no zeros at a fraction's end. */
@NoSharedState
public final class DecimalWritable implements Writable {
  private BigDecimal value;

  /** Makes a zero. */
  public DecimalWritable() {
    this(BigDecimal.ZERO);
  }

  /** Wraps a number. */
  public DecimalWritable(BigDecimal value) {
    this.value = value;
  }

  /** Returns the number. */
  public BigDecimal get() {
    return value;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, value.toString());
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    value = new BigDecimal(Text.readString(in));
  }

  @Override
  public String toString() {
    return value.stripTrailingZeros().toPlainString();
  }
}
