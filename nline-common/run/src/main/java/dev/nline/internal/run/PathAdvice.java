package dev.nline.internal.run;

import static java.util.Objects.requireNonNull;

import dev.nline.internal.files.Storage;
import dev.nline.internal.program.PathRules;
import dev.nline.internal.program.ProgramFiles;
import dev.nline.internal.program.ProgramText;
import dev.nline.internal.program.UsedClasses;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * Says where a program names a path or a host that cannot be reached, and which options would
 * replace it.
 */
final class PathAdvice {
  private static final int LISTED_PATHS = 6;

  /** A failure of another kind may well mention a path, but no other path would mend it. */
  private static final Pattern IS_OF_A_PATH =
      Pattern.compile(
          "(URISyntax|InvalidInput|FileNotFound|NoSuchFile|AccessDenied)Exception|Mkdirs failed|[Nn]o such file");

  private static final Pattern IS_OF_A_HOST =
      Pattern.compile(
          "(UnsupportedFileSystem|UnknownHost|Connect|ConnectTimeout|NoRouteToHost)Exception|Wrong FS|Incomplete HDFS URI|Invalid (URI|DFS)|Cannot initialize Cluster");

  private final ProgramFiles files;
  private final PathRules rules;
  private final List<ProgramText> allTexts;

  /** Each different text once. */
  private final List<ProgramText> texts;

  private final List<SiteFiles.Host> hosts;

  /** The full paths that no {@code --path} replaces. */
  private final List<WrittenPath> paths;

  /**
   * Takes the clusters that the program's site files name, and the settings of the command line.
   */
  PathAdvice(
      ProgramFiles files,
      UsedClasses used,
      PathRules rules,
      List<SiteFiles.Host> inSiteFiles,
      Configuration given) {
    this.files = files;
    this.rules = rules;
    allTexts = used.texts();
    // The field of a constant has no line, and its uses have.
    Map<String, ProgramText> distinct = new LinkedHashMap<>();
    used.texts()
        .forEach(
            text ->
                distinct.merge(
                    text.text(),
                    text,
                    (known, other) ->
                        known.line() == 0 && !other.followsOtherText() ? other : known));
    Set<String> onlyTails =
        used.texts().stream()
            .filter(ProgramText::followsOtherText)
            .map(ProgramText::text)
            .collect(Collectors.toSet());
    distinct.values().removeIf(text -> text.line() == 0 && onlyTails.contains(text.text()));
    texts = List.copyOf(distinct.values());
    paths =
        texts.stream()
            .filter(text -> !isReplaced(text))
            .flatMap(text -> WrittenPath.of(text).stream())
            .toList();
    hosts = new ArrayList<>(inSiteFiles);
    ProgramText framework = distinct.get(MRConfig.FRAMEWORK_NAME);
    if (framework != null
        && distinct.containsKey(MRConfig.YARN_FRAMEWORK_NAME)
        && given.get(MRConfig.FRAMEWORK_NAME) == null) {
      hosts.add(
          new SiteFiles.Host(
              placeOf(framework) + " sends its jobs to YARN", SiteFiles.RUN_LOCALLY));
    }
  }

  /** Returns the words on the hosts that the program is about to try, if it has any. */
  Optional<String> beforeStart() {
    return hosts.isEmpty() && paths.stream().allMatch(path -> path.host().isEmpty())
        ? Optional.empty()
        : Optional.of(advice(List.of(), "If that cluster is not yours, press Ctrl-C. "));
  }

  /** Takes all that is known of a failure, with its stack trace. */
  Optional<String> forFailure(String failure) {
    boolean isOfHost = IS_OF_A_HOST.matcher(failure).find();
    if (!isOfHost && !IS_OF_A_PATH.matcher(failure).find()) {
      return Optional.empty();
    }
    List<WrittenPath> causes =
        paths.stream()
            .filter(path -> path.host().isEmpty() ? isCause(path, failure) : isOfHost)
            .toList();
    if (!causes.isEmpty() || (isOfHost && !hosts.isEmpty())) {
      return Optional.of(advice(causes, ""));
    }
    return texts.stream().flatMap(text -> forRelativePath(text, failure).stream()).findFirst();
  }

  /** A program may catch its own failure, and then only its paths show what that was. */
  Optional<String> forProgramWithNoJob() {
    return hosts.isEmpty() && paths.stream().noneMatch(PathAdvice::isElsewhere)
        ? Optional.empty()
        : Optional.of(advice(List.of(), ""));
  }

  private String advice(List<WrittenPath> causes, String before) {
    // A path with no host meant a file of the cluster. Here the program might delete a local file
    // of that name.
    boolean hasHdfs =
        hosts.stream().anyMatch(SiteFiles.Host::holdsFiles)
            || paths.stream().anyMatch(path -> !path.host().isEmpty());
    List<WrittenPath> moved =
        paths.stream()
            .filter(
                path ->
                    causes.contains(path)
                        || isElsewhere(path)
                        || (hasHdfs && path.root().isEmpty()))
            .toList();
    Map<String, String> options = new LinkedHashMap<>();
    moved.stream()
        .collect(
            Collectors.groupingBy(WrittenPath::family, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(WrittenPath::rulesFor)
        .forEach(options::putAll);
    PathRules advised = new PathRules(options);

    List<String> lines = new ArrayList<>();
    hosts.forEach(host -> lines.add(host.description()));
    moved.stream()
        .limit(LISTED_PATHS)
        .forEach(path -> lines.add(placeOf(path.constant()) + " names " + path.constant().text()));
    lines.add(before + "To use this machine's files, put this before the program:");
    lines.add(
        "  "
            + Stream.concat(
                    hosts.stream().map(host -> "-D " + host.wayOut()).distinct(),
                    options.entrySet().stream().map(rule -> option(rule.getKey(), rule.getValue())))
                .collect(Collectors.joining(" ")));
    List<String> used =
        moved.stream()
            .map(path -> advised.apply(path.constant().text()))
            .filter(path -> !path.equals("."))
            .distinct()
            .limit(LISTED_PATHS)
            .toList();
    if (!used.isEmpty()) {
      lines.add("The program then uses " + String.join(", ", used));
    }
    return lines.stream().map(Printable::escape).collect(Collectors.joining("\n"));
  }

  /** Such a path is meant from its author's current folder, which was mostly the project's. */
  private Optional<String> forRelativePath(ProgramText text, String failure) {
    String used = rules.apply(text.text());
    String steps =
        used.replaceFirst("#.*", "")
            .replaceFirst("^file:/+", "/")
            .replaceFirst("^(\\./)+", "")
            .replaceFirst("/+$", "");
    String full = steps.startsWith("/") ? steps : new File(steps).getAbsolutePath();
    boolean isMissing =
        !steps.isEmpty()
            && !text.followsOtherText()
            && !new File(full).exists()
            && (mentions(failure, full)
                || failure.contains(": " + used + " (")
                || failure.contains("File " + steps + " does not exist")
                || failure.contains("NoSuchFileException: " + steps + "\n"));
    if (!isMissing) {
      return Optional.empty();
    }
    String where = placeOf(text) + " names " + text.text();
    if (isReplaced(text)) {
      return Optional.of(
          Printable.escape(where + ", and --path has made that " + used)
              + "\nPut the file there, or give --path another folder");
    }
    String plain = steps.replaceAll("\\\\+", "/");
    if (allTexts.stream()
            .filter(other -> other.line() > 0 && other.text().equals(text.text()))
            .count()
        > 1) {
      // --path would also change the other places, where this word may be no path.
      return Optional.of(
          Printable.escape(where + ", which is not in the current folder")
              + "\n"
              + foldersAboveSources()
                  .filter(folder -> new File(folder, steps).exists())
                  .findFirst()
                  .map(folder -> "Start the program in " + Printable.escape(folder.getPath()))
                  .orElse("Put it there"));
    }
    Optional<File> found =
        Stream.concat(
                Stream.of(new File(plain)),
                foldersAboveSources().map(folder -> new File(folder, plain)))
            .filter(File::exists)
            .findFirst();
    return Optional.of(
        Printable.escape(where + ", which is not in the current folder")
            + "\n"
            + Printable.escape(
                found
                    .map(
                        file ->
                            "Put this before the program: "
                                + option(text.text(), Storage.shortName(Storage.local(file))))
                    .orElse(
                        "Put it there, or name your own file before the program: "
                            + option(text.text(), "FILE"))));
  }

  private Stream<File> foldersAboveSources() {
    return files.sources().stream()
        .limit(1)
        .flatMap(
            source ->
                Stream.iterate(
                    source.getAbsoluteFile().getParentFile(),
                    folder -> folder != null && folder.getParent() != null,
                    File::getParentFile));
  }

  private boolean isReplaced(ProgramText text) {
    return !rules.apply(text.text()).equals(text.text());
  }

  /** A new output folder is missing too, but the folder above it is there. */
  private static boolean isElsewhere(WrittenPath path) {
    File file = path.asLocalFile();
    return path.isRemote()
        || (!file.exists()
            && (path.steps().size() == 1 || !requireNonNull(file.getParentFile()).exists()));
  }

  private static boolean isCause(WrittenPath path, String failure) {
    if (path.hasDrive()) {
      String letter = StringUtils.right(path.root(), 2).substring(0, 1);
      return path.isRemote()
          && Pattern.compile("scheme \"" + letter + "\"|\\b" + letter + "(:|%3A)([/\\\\]|%5C)")
              .matcher(failure)
              .find();
    }
    return path.isRemote()
        ? failure.contains(path.root().replace("//", ""))
        : !path.asLocalFile().exists() && mentions(failure, path.asLocalFile().getPath());
  }

  private static boolean mentions(String failure, String fullPath) {
    return Pattern.compile("(?<![\\w.-])" + Pattern.quote(fullPath) + "(?![\\w.-])")
        .matcher(failure)
        .find();
  }

  /**
   * The compiler copies a constant field to each place that uses it, so the sources are asked
   * first.
   */
  private String placeOf(ProgramText text) {
    String literal = '"' + text.text().replace("\\", "\\\\") + '"';
    try {
      List<String> lines =
          files.linesWith(Pattern.compile("^(?!\\s*(//|\\*)).*" + Pattern.quote(literal)));
      String used = text.sourceFile() + (text.line() == 0 ? "" : ":" + text.line());
      return lines.isEmpty() || lines.contains(used)
          ? used
          : lines.stream()
              .filter(line -> line.startsWith(text.sourceFile() + ":"))
              .findFirst()
              .orElse(lines.get(0));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Quotes the paths for a shell, where they need that. */
  private static String option(String old, String replacement) {
    String rule = old + "=" + replacement;
    return "--path "
        + (rule.matches("[\\p{L}\\p{N}/._:=+@-]+") ? rule : "'" + rule.replace("'", "'\\''") + "'");
  }
}
