package dev.nline.internal.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.files.Storage;
import java.io.File;
import java.io.IOException;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTextTest {
  @Test
  void anAvroFileIsNamedAndItsBytesAreNoRows(@TempDir File folder) throws IOException {
    FileUtils.write(new File(folder, "part-r-00000.avro"), "Obj\u0001\u0002avro.schema", UTF_8);
    FileUtils.write(new File(folder, "part-r-00001"), "PAR1\t2\n", UTF_8);

    assertThat(OutputText.read(Storage.local(folder), new Configuration()).values())
        .satisfiesExactly(
            avro ->
                assertThat(avro)
                    .contains("part-r-00000.avro is no text, but Avro")
                    .doesNotContain("Obj"),
            text -> assertThat(text).isEqualTo("PAR1\t2\n"));
  }
}
