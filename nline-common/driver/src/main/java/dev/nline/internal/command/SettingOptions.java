package dev.nline.internal.command;

import static java.util.Objects.requireNonNullElse;

import dev.nline.input.InputSettings;
import dev.nline.internal.job.WrongUsageException;
import dev.nline.mapreduce.MapOnly;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The options that only make a setting. Each row gives the help, the check, and the words in
 * messages.
 */
final class SettingOptions {
  /**
   * One option.
   *
   * @param label what it takes; empty for a flag, and with bars between its choices
   * @param toValue checks what was typed, and spells it for the setting
   */
  private record Row(
      String name,
      String label,
      String setting,
      String description,
      UnaryOperator<String> toValue) {
    static Row flag(String name, String setting, boolean value, String description) {
      return new Row(name, "", setting, description, typed -> "" + value);
    }

    static Row choice(String name, String choices, String setting, String description) {
      return matching(name, choices, setting, description, choices, choices.replace("|", " or "));
    }

    static Row matching(
        String name,
        String label,
        String setting,
        String description,
        String pattern,
        String inWords) {
      return new Row(
          name,
          label,
          setting,
          description,
          typed -> {
            Options.require(typed.matches(pattern), name + " must be " + inWords);
            return typed;
          });
    }
  }

  private static final List<Row> ROWS =
      List.of(
          Row.matching(
              "--lines-per-split",
              "N",
              InputSettings.LINES_PER_SPLIT,
              "Lines for each map task. Default: auto.",
              "auto|[1-9]\\d{0,17}",
              "a whole number of at least 1, or auto"),
          Row.matching(
              "--reducers",
              "R",
              MRJobConfig.NUM_REDUCES,
              "How many reducers to run.",
              "0*[1-9]\\d{0,8}",
              "at least 1"),
          Row.choice(
              "--numbering",
              "per-file|continuous",
              InputSettings.NUMBERING,
              "Whether positions restart in each file. Default: per-file."),
          Row.matching(
              "--skip-lines",
              "K",
              InputSettings.SKIP_LINES,
              "Leave out the first K lines of each file.",
              "\\d{1,18}",
              "at least 0"),
          Row.choice(
              "--blank-lines",
              "count|skip",
              InputSettings.BLANK_LINES,
              "Whether a blank line takes a position."),
          Row.choice(
              "--bad-lines",
              "fail|skip",
              InputSettings.BAD_LINES,
              "Stop at a bad line (default), or list it under OUTPUT/_rejected."),
          new Row(
              "--encoding",
              "NAME",
              InputSettings.ENCODING,
              "The charset of files with no byte-order mark. Default: UTF-8. bytes: lines stay as they are.",
              SettingOptions::encoding),
          new Row(
              "--delimiter",
              "TEXT",
              InputSettings.DELIMITER,
              "What ends a line, such as \\n or \\001. Default: LF, CRLF or CR.",
              SettingOptions::delimiter),
          Row.flag(
              "--csv",
              InputSettings.CSV,
              true,
              "A record is a CSV row, and each file has a header."),
          Row.flag(
              "--header",
              InputSettings.CSV_HEADER,
              true,
              "With CSV: the first record is the header, even if it holds numbers."),
          Row.flag(
              "--no-header",
              InputSettings.CSV_HEADER,
              false,
              "With CSV: the first record is data."),
          new Row(
              "--column",
              "NAME|K",
              InputSettings.COLUMN,
              "Give the mapper only this cell. K counts from 1. Implies --csv.",
              typed -> typed),
          new Row(
              "--csv-separator",
              "CHAR",
              InputSettings.CSV_SEPARATOR,
              "Default: the one of , ; tab and | that the header has.",
              SettingOptions::separator),
          Row.choice(
              "--quotes",
              "standard|backslash|none",
              InputSettings.CSV_QUOTES,
              "With CSV: a quote in quotes is \"\" (default), or \\\"; or quotes are just text."),
          Row.choice(
              "--decimal",
              "point|comma",
              InputSettings.DECIMAL,
              "How numbers are written. It allows thousands separators."));

  /** A wrong value came through -D, since an option checks its own. So that message stays. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?:-D )?([a-z]++(?:\\.[a-z]++){2,5}+)(?! must be (?:a whole|one of|a charset))(=(true|false)?)?");

  /** What starts a setting of one job, as in {@code nline.pipe.output.header}. */
  private static final Pattern OF_ONE_JOB = Pattern.compile("^nline\\.(?!input\\.)[a-z]+\\.");

  private final Map<OptionSpec, Row> added = new LinkedHashMap<>();
  private Set<String> jobsOwnOptions = Set.of();

  /** A job's own option wins over one of the same name. */
  void addTo(CommandSpec command, @Nullable MapOnly mapOnly) {
    jobsOwnOptions = Set.copyOf(command.optionsMap().keySet());
    for (Row row : ROWS) {
      boolean isN = row.setting.equals(InputSettings.LINES_PER_SPLIT);
      OptionSpec option =
          OptionSpec.builder(isN ? new String[] {"-n", row.name} : new String[] {row.name})
              .type(row.label.isEmpty() ? Boolean.class : String.class)
              .paramLabel(row.label)
              .description(
                  (isN && mapOnly != null)
                      ? row.description.replace("auto", mapOnly.linesPerSplit())
                      : row.description)
              .hidden(mapOnly != null && row.setting.equals(MRJobConfig.NUM_REDUCES))
              .build();
      if (Stream.of(option.names()).noneMatch(command.optionsMap()::containsKey)) {
        command.addOption(option);
        added.put(option, row);
      }
    }
  }

  /** Returns the settings that the options have made. */
  Map<String, String> given() {
    Map<String, String> settings = new HashMap<>();
    added.forEach(
        (option, row) -> {
          Object typed = option.getValue();
          if (typed != null) {
            Options.require(
                settings.put(row.setting, row.toValue.apply(typed.toString())) == null,
                "give --header or --no-header, not both");
          }
        });
    return settings;
  }

  /** Rewords a message of the library, which names settings, for someone who has options. */
  String reword(String message) {
    return SETTING.matcher(message).replaceAll(found -> Matcher.quoteReplacement(reword(found)));
  }

  private String reword(MatchResult found) {
    String setting = found.group(1);
    String value = requireNonNullElse(found.group(3), "");
    String namesake = OF_ONE_JOB.matcher(setting).replaceFirst("--").replace('.', '-');
    if (jobsOwnOptions.contains(namesake)) {
      return namesake;
    }
    String options =
        ROWS.stream()
            .filter(
                row ->
                    row.setting.equals(setting)
                        && (!row.label.isEmpty() || row.toValue.apply("").startsWith(value)))
            .map(
                row ->
                    row.name + ((row.label.isEmpty() || found.group(2) == null) ? "" : " " + value))
            .collect(Collectors.joining(" or "));
    return options.isEmpty() ? found.group() : options;
  }

  private static String encoding(String typed) {
    try {
      return typed.equalsIgnoreCase(InputSettings.BYTES)
          ? InputSettings.BYTES
          : Charset.forName(typed).name();
    } catch (IllegalArgumentException e) {
      throw new WrongUsageException("--encoding: this JDK knows no charset named " + typed);
    }
  }

  private static String delimiter(String typed) {
    String text = JavaEscapes.read(typed);
    Configuration trial = new Configuration();
    trial.set(InputSettings.DELIMITER, text);
    Options.require(!text.isEmpty(), "--delimiter is empty");
    Options.require(
        text.equals(trial.get(InputSettings.DELIMITER)),
        "--delimiter cannot hold a ${variable} of Hadoop's");
    return text;
  }

  private static String separator(String typed) {
    String text = JavaEscapes.read(typed);
    Options.require(
        text.length() == 1 && text.charAt(0) < 128, "--csv-separator must be one ASCII character");
    return "\\%03o".formatted((int) text.charAt(0));
  }
}
