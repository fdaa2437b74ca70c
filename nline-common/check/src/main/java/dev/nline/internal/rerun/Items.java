package dev.nline.internal.rerun;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A reducer often joins its values into a list, whose order is then that of the values. This tells
 * such a list from values that have changed places: in {@code open=2.5 close=10}, each number must
 * stay with its name, and the key must stay the key.
 */
final class Items {
  private static final String BETWEEN_ITEMS = "[\\s,;|\\[\\]{}()]+";

  /** Any other sign may separate a list too, as in {@code 1-5-9} or {@code a->b#c}. */
  private static final String WITHIN_ITEM = "[^\\p{L}\\p{N}_.-]+|(?<=[\\p{L}\\p{N}])(?<!\\d[eE])-";

  private static final Pattern DATE_OR_TIME =
      Pattern.compile("\\b(\\d{4}([-/]\\d\\d){2}|(\\d\\d/){2}\\d{4}|\\d\\d(:\\d\\d){1,2})\\b");
  private static final Pattern NUMBER =
      Pattern.compile("(?<![\\w.])-?\\d++(\\.\\d++)?([eE]-?\\d++)?");
  private static final Pattern WORD_AND_NUMBER = Pattern.compile("\\b\\p{L}++[ ,]++" + NUMBER);
  private static final Pattern NUMBER_AND_WORD = Pattern.compile(NUMBER + "[ ,]++\\p{L}++");
  private static final Pattern SPACE_AT_NAME = Pattern.compile("\\s*([=:])\\s*");
  private static final Pattern NAMED = Pattern.compile("(.*[=:])(.*)");

  private Items() {}

  /** Takes the {@link Columns} of two rows that have the same words and numbers. */
  static boolean areReordered(List<String> one, List<String> other, Precision precision) {
    return one.size() == other.size()
        && IntStream.range(0, one.size())
            .allMatch(i -> areReorderedIn(one.get(i), other.get(i), precision));
  }

  /**
   * In {@code a:1,5;b:2}, a name may stand for all that follows it, or only for the next value.
   * Either reading will do.
   */
  private static boolean areReorderedIn(String one, String other, Precision precision) {
    if (haveNumbersChangedWords(one, other, precision)) {
      return false;
    }
    List<String> items = itemsOf(one);
    List<String> others = itemsOf(other);
    if (items.size() == 1 && others.size() == 1 && StringUtils.countMatches(one, '=') < 2) {
      return Row.of(items.get(0))
          .sorted()
          .agreesWith(Row.of(others.get(0)).sorted(), precision); // a list such as a:b:c
    }
    return agree(items, others, precision)
        || agree(underNames(items), underNames(others), precision);
  }

  /**
   * In {@code open 27 close 13}, the words stay in their places, and each number has a word before
   * it or after it.
   */
  private static boolean haveNumbersChangedWords(String one, String other, Precision precision) {
    return NUMBER.matcher(one).replaceAll("0").equals(NUMBER.matcher(other).replaceAll("0"))
        && Stream.of(WORD_AND_NUMBER, NUMBER_AND_WORD)
            .noneMatch(pair -> agree(matches(pair, one), matches(pair, other), precision));
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(MatchResult::group).toList();
  }

  private static List<String> itemsOf(String text) {
    String whole =
        DATE_OR_TIME.matcher(text).replaceAll(found -> found.group().replaceAll("\\D", "_"));
    return Stream.of(SPACE_AT_NAME.matcher(whole).replaceAll("$1").split(BETWEEN_ITEMS))
        .filter(item -> !item.isEmpty())
        .toList();
  }

  private static List<String> underNames(List<String> items) {
    List<String> named = new ArrayList<>();
    String name = "";
    for (String item : items) {
      Matcher parts = NAMED.matcher(item);
      boolean hasName = parts.matches();
      name = hasName ? parts.group(1) : name;
      String value = hasName ? parts.group(2) : item;
      for (String part : value.split(WITHIN_ITEM, -1)) {
        named.add(name + part);
      }
    }
    return named;
  }

  private static boolean agree(List<String> one, List<String> other, Precision precision) {
    List<Row> first = sorted(one);
    List<Row> second = sorted(other);
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(i -> first.get(i).agreesWith(second.get(i), precision));
  }

  private static List<Row> sorted(List<String> items) {
    return items.stream()
        .map(Row::of)
        .map(item -> Map.entry(item.sortKey(), item))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
