package dev.nline.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Proves, where that is easy, that a command does not read its split's number. The system does not
 * tell who reads a variable, so any program that is not known here may do so.
 */
public final class SplitNumberUse {
  private static final Pattern UNSETS = Pattern.compile("\\s*unset NLINE_SPLIT\\s*[;\n]");

  /** The variable's name, and the ways to run or read something that the text does not name. */
  private static final Pattern DOUBTFUL =
      Pattern.compile("NLINE_(?!FILE|FIRST_LINE)|environ|PATH=|`|\\$\\{!");

  /** Arithmetic and redirections, whose signs would else seem to start a command. */
  private static final Pattern NO_COMMAND = Pattern.compile("\\$\\(\\([^()]*\\)\\)|[<>]&");

  private static final Pattern BEFORE_PROGRAM =
      Pattern.compile("if|then|elif|else|fi|while|until|do|done|[!{}]|\\w+=[^\"'\\\\]*");

  /** These start no other program, and read no variable by a name that they are given. */
  private static final Pattern PLAIN_TOOL =
      Pattern.compile(
          "#.*|[:\\[]|for|test|true|false|read|echo|printf|exit|sleep|cat|head|tail|wc|cut|tr|grep|sort|uniq|paste|rev|seq"
              + "|expr|date|basename|dirname|touch|mkdir|cp|mv|rm|gzip|zcat|md5sum|sha256sum");

  private static final long LARGEST_SCRIPT_BYTES = 1 << 20;

  private SplitNumberUse() {}

  /** With {@code runsHere}, the scripts that the command names are those of this machine. */
  public static boolean isPossible(String command, boolean runsHere) throws IOException {
    return !UNSETS.matcher(command).lookingAt() && !isPlain(command, runsHere);
  }

  private static boolean isPlain(String script, boolean mayRunScripts) throws IOException {
    if (DOUBTFUL.matcher(script).find()) {
      return false;
    }
    // A sign in quotes is taken to start a command too, which can only make the answer no.
    for (String command : NO_COMMAND.matcher(script).replaceAll("0").split("[;|&()\n]", -1)) {
      List<String> words =
          Stream.of(StringUtils.split(command))
              .dropWhile(BEFORE_PROGRAM.asMatchPredicate())
              .toList();
      if (!words.isEmpty()
          && !PLAIN_TOOL.matcher(words.get(0)).matches()
          && !(mayRunScripts && runsPlainScript(words))) {
        return false;
      }
    }
    return true;
  }

  private static boolean runsPlainScript(List<String> words) throws IOException {
    if (words.size() < 2
        || !words.get(0).equals("sh")
        || !words.get(1).matches("[\\w./][\\w./-]*")) {
      return false;
    }
    File script = new File(words.get(1));
    return script.isFile()
        && script.length() <= LARGEST_SCRIPT_BYTES
        && isPlain(Files.readString(script.toPath(), ISO_8859_1), false);
  }
}
