package dev.nline.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerLogsTest {
  @Test
  void showsWhatTasksPrintedAsPlainText(@TempDir File root) throws IOException {
    File application = new File(root, "node/application_1_0001");
    FileUtils.write(
        new File(application, "container_1_0001_01_000001/stderr"), "the master's\n", UTF_8);
    FileUtils.write(
        new File(application, "container_1_0001_01_000002/stdout"), "\u001b[2Jhello\n", UTF_8);
    FileUtils.write(
        new File(application, "container_1_0001_01_000003/stderr"),
        "log4j:WARN noise\nWARNING: as JDK 25 ends its own\n\noops\n",
        UTF_8);

    assertThat(new ContainerLogs(root).printedByTasks(Set.of()))
        .containsExactly("a task printed: \\x1b[2Jhello", "a task printed: oops");
  }
}
