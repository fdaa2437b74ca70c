package dev.nline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** A project's own JUnit 4 tests must still run beside the test kit. */
class JUnit4Test {
  @Test
  void theKitBringsAnEngineForThem() {
    assertThat(ServiceLoader.load(org.junit.platform.engine.TestEngine.class))
        .map(engine -> engine.getId())
        .contains("junit-vintage");
  }
}
