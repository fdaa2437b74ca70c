package dev.nline.internal.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitNumberUseTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sh",
        "python3 work.py",
        "cd ../tools && sh r.sh",
        "$(cat)",
        "read c; $c",
        "`cat`",
        "x=1 make",
        "cat | xargs sh -c",
        "echo $(work)",
        "if work; then :; fi",
        "cat /proc/self/environ",
        "sh no-such.sh"
      })
  void whatIsNotKnownMayReadTheNumber(String command) throws IOException {
    assertThat(SplitNumberUse.isPossible(command, true)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cat",
        "while read n; do echo $((n + 1)) $NLINE_FILE >&2; done",
        "unset NLINE_SPLIT; python3 work.py"
      })
  void theseSurelyDoNot(String command) throws IOException {
    assertThat(SplitNumberUse.isPossible(command, true)).isFalse();
  }
}
