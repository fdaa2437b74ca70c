package dev.nline.bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Draws races as bars of seconds, on one scale. A bar that would dwarf the rest runs off the edge.
 */
final class Chart {
  private static final int LEFT = 130;
  private static final int BAR_SPACE = 540;
  private static final int ROW = 21;

  private Chart() {}

  static String of(List<Race> races, String highlighted) {
    double fullScale =
        1.15 * races.stream().mapToDouble(race -> race.score("Spark").seconds()).max().orElse(1);
    StringBuilder body = new StringBuilder();
    int y = 8;
    for (Race race : races) {
      y += ROW;
      body.append(
          format("<text x='12' y='%d' font-weight='bold'>%s, 1 GiB</text>", y - 4, race.title()));
      for (Map.Entry<String, Race.Score> entry : race.scores().entrySet()) {
        double seconds = entry.getValue().seconds();
        double width = BAR_SPACE * Math.min(1, seconds / fullScale);
        String colour = entry.getKey().equals(highlighted) ? "#1f5fa8" : "#b9c3cd";
        body.append(
            format(
                "<text x='%d' y='%d' text-anchor='end'>%s</text>",
                LEFT - 8, y + 14, entry.getKey()));
        body.append(
            format(
                "<rect x='%d' y='%d' width='%.1f' height='16' fill='%s'/>",
                LEFT, y + 2, width, colour));
        if (seconds > fullScale) {
          body.append(
              format(
                  "<path d='M%d %d l-8 20' stroke='#fff' stroke-width='5'/>",
                  LEFT + BAR_SPACE - 20, y));
        }
        body.append(
            format("<text x='%.1f' y='%d'>%.1f s</text>", LEFT + width + 6, y + 14, seconds));
        y += ROW;
      }
      y += 8;
    }
    return format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='%d' font-family='sans-serif'"
            + " font-size='13' fill='#1c2733'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n%s</svg>",
        y, body);
  }

  @SuppressWarnings("AnnotateFormatMethod") // that annotation would be one more dependency
  private static String format(String markup, Object... values) {
    return String.format(Locale.ROOT, markup, values) + "\n";
  }
}
