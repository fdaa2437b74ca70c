package dev.nline.internal.testing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PreflightTest {
  private static final String OURS =
      "classes:/r/hadoop-minicluster-3.5.0.jar:/r/junit-jupiter-6.1.3.jar:/r/jetty-server-9.4.58.v20250814.jar";

  @Test
  void namesAllThatAnOlderHadoopLacksAtOnce() {
    assertThat(Preflight.missingLines("3.3.6", OURS))
        .contains("hadoop-minicluster</artifactId><version>3.3.6", "mockito-core", "junit")
        .doesNotContain("jetty");
  }

  @Test
  void namesWhatAParentHasRaised() {
    assertThat(
            Preflight.missingLines(
                "3.5.0", "/r/jetty-server-12.0.1.jar:/r/jakarta.ws.rs-api-3.1.0.jar"))
        .contains("jetty-bom", "2.1.6")
        .hasLineCount(4);
  }

  @Test
  void asksForNothingThatIsThere() {
    assertThat(Preflight.missingLines("3.5.0", OURS)).isEmpty();
    assertThat(
            Preflight.missingLines("3.4.3", "/r/hadoop-minicluster-3.4.3.jar:/r/junit-4.13.2.jar"))
        .isEmpty();
  }
}
