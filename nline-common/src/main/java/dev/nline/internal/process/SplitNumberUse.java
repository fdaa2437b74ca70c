package dev.nline.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Looks whether a command may read its split's number. The system does not tell who reads a
 * variable, so this searches for its name: in the command, in the programs that it names, and in
 * all files under the current folder and under the folder of each script that is named or sent.
 */
public final class SplitNumberUse {
  private static final Pattern NAME = Pattern.compile("NLINE_(?!FILE|FIRST_LINE)");
  private static final Pattern PRINTS_ALL =
      Pattern.compile("\\b(env|printenv|set|export)\\s*($|[|;>)])");
  private static final Pattern VARIABLE = Pattern.compile("^~|\\$\\{?(\\w+)}?");

  /** Code in these cannot be searched. */
  private static final Pattern PACKED = Pattern.compile(".*\\.(jar|zip|tgz|pyz|whl)");

  private static final int MOST_FILES = 10_000;
  private static final long MOST_BYTES = 256 << 20;

  /** A larger file is data, unless it can be run. */
  private static final long LARGEST_SCRIPT_BYTES = 4 << 20;

  private final Set<File> seen = new HashSet<>();
  private long bytesLeft = MOST_BYTES;

  private SplitNumberUse() {}

  /** Says yes where there is too much to search. The files of {@code data} hold no code. */
  public static boolean isPossible(String command, List<File> sent, List<File> data)
      throws IOException {
    List<File> places = new ArrayList<>(List.of(new File(".")));
    for (File file : sent) {
      places.add(file.isDirectory() ? file : file.getAbsoluteFile().getParentFile());
    }
    for (String word : command.replaceAll("[\"']", "").split("[\\s;|&<>()`=]+", -1)) {
      File named = new File(withVariables(word));
      if (named.isFile()) {
        places.add(named.getAbsoluteFile().getParentFile());
      }
      for (String folder : System.getenv().getOrDefault("PATH", "").split(":", -1)) {
        Optional.of(new File(folder, word)).filter(File::isFile).ifPresent(places::add);
      }
    }
    SplitNumberUse search = new SplitNumberUse();
    for (File file : data) {
      search.seen.add(file.getCanonicalFile());
    }
    return NAME.matcher(command).find()
        || PRINTS_ALL.matcher(command).find()
        || search.findsIn(places);
  }

  private static String withVariables(String word) {
    return VARIABLE
        .matcher(word)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    System.getenv().getOrDefault(requireNonNullElse(found.group(1), "HOME"), "")));
  }

  private boolean findsIn(List<File> places) throws IOException {
    for (File place : places) {
      if (seen.add(place.getCanonicalFile()) && (seen.size() > MOST_FILES || findsIn(place))) {
        return true;
      }
    }
    return false;
  }

  private boolean findsIn(File place) throws IOException {
    File[] entries = place.listFiles((folder, name) -> !name.startsWith("."));
    if (entries != null) {
      return findsIn(List.of(entries));
    }
    if (PACKED.matcher(place.getName()).matches()) {
      return true;
    }
    if (!place.isFile()
        || !place.canRead()
        || (place.length() > LARGEST_SCRIPT_BYTES && !place.canExecute())) {
      return false;
    }
    bytesLeft -= place.length();
    if (bytesLeft < 0 || place.length() > Runtime.getRuntime().maxMemory() / 4) {
      return true;
    }
    return NAME.matcher(Files.readString(place.toPath(), ISO_8859_1)).find();
  }
}
