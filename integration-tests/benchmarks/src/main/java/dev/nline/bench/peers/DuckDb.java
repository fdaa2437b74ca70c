package dev.nline.bench.peers;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** The jobs in SQL. Takes the job's name, the output folder, and each input file or folder. */
public final class DuckDb {
  private static final String PARITY =
      """
      SELECT CASE WHEN position % 2 = 1 THEN 'odd' ELSE 'even' END AS kind, sum(n)
      FROM (SELECT row_number() OVER () AS position, n
            FROM read_csv($input, header = false, auto_detect = false, columns = {'n': 'BIGINT'}))
      GROUP BY kind
      """;

  private static final String WORD_COUNT =
      """
      SELECT word, count(*)
      FROM (SELECT unnest(%s) AS word
            FROM read_csv($input, header = false, auto_detect = false, quote = '',
                          delim = '|', columns = {'line': 'VARCHAR'}))
      GROUP BY word
      ORDER BY word
      """;

  private static final String COLUMN_PARITY =
      """
      SELECT CASE WHEN position % 2 = 1 THEN 'odd' ELSE 'even' END AS kind, sum(amount)
      FROM (SELECT row_number() OVER () AS position, amount FROM read_csv($input, header = true))
      GROUP BY kind
      """;

  private static final String SCORES =
      "read_csv($input, header = true, columns = {'name': 'VARCHAR', 'score': 'DECIMAL(18, 2)'})";

  private static final Map<String, String> QUERIES =
      Map.of(
          "parity",
          PARITY,
          "column",
          COLUMN_PARITY,
          "wordcount",
          WORD_COUNT.formatted("string_split(line, chr(9))"),
          "--separator=\\s",
          WORD_COUNT.formatted("string_split(line, ' ')"),
          "--ignore-case",
          WORD_COUNT.formatted("string_split(lower(line), ' ')"),
          "--words=natural",
          WORD_COUNT.formatted("string_split(replace(replace(line, ',', ''), '.', ''), ' ')"),
          "average",
          "SELECT name, avg(score) FROM " + SCORES + " GROUP BY name ORDER BY name",
          "secondary-sort",
          "SELECT name, row_number() OVER (PARTITION BY name ORDER BY score) AS rank, score FROM "
              + SCORES
              + " ORDER BY name, rank",
          "join",
          "SELECT name, score, town FROM read_csv($input, header = true, all_varchar = true) AS scores JOIN read_csv($other, header = true) AS towns USING (name) ORDER BY ALL");

  private DuckDb() {}

  public static void main(String[] args) throws SQLException, IOException {
    String files = new File(args[2]).isDirectory() ? args[2] + "/*" : args[2];
    String query =
        requireNonNull(QUERIES.get(args[0]))
            .replace("$input", literal(files))
            .replace("$other", literal(args[args.length - 1]));
    java.nio.file.Path part =
        Files.createDirectory(java.nio.file.Path.of(args[1])).resolve("part-0");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY ("
              + query
              + ") TO "
              + literal(part.toString())
              + " (DELIMITER '\t', HEADER false)");
    }
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
