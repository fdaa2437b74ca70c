package dev.nline.internal.output;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Why a run may not write its OUTPUT, and what the user can do instead. */
public record Refusal(String why, List<String> waysOut) {
  public static final Refusal ALREADY_EXISTS = of("already exists", "name another folder");

  public static Refusal of(String why, String... waysOut) {
    return new Refusal(why, List.of(waysOut));
  }

  /** Returns it with one more way out. */
  public Refusal or(String wayOut) {
    return new Refusal(why, Stream.concat(waysOut.stream(), Stream.of(wayOut)).toList());
  }

  /** Returns the cause, and then a line with the ways out. */
  public String message() {
    return why + "\n" + StringUtils.capitalize(String.join(", or ", waysOut));
  }
}
