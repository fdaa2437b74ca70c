package dev.nline.bench.peers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** The two jobs in SQL. Takes the job's name, the input file or folder, and the output folder. */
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
      FROM (SELECT unnest(string_split(line, chr(9))) AS word
            FROM read_csv($input, header = false, auto_detect = false, quote = '',
                          columns = {'line': 'VARCHAR'}))
      GROUP BY word ORDER BY word
      """;

  private static final String COLUMN_PARITY =
      """
      SELECT CASE WHEN position % 2 = 1 THEN 'odd' ELSE 'even' END AS kind, sum(amount)
      FROM (SELECT row_number() OVER () AS position, amount FROM read_csv($input, header = true))
      GROUP BY kind
      """;

  private DuckDb() {}

  public static void main(String[] args) throws SQLException, IOException {
    String files = new File(args[1]).isDirectory() ? args[1] + "/*" : args[1];
    String query =
        Map.of("parity", PARITY, "column", COLUMN_PARITY)
            .getOrDefault(args[0], WORD_COUNT)
            .replace("$input", literal(files));
    java.nio.file.Path part =
        Files.createDirectory(java.nio.file.Path.of(args[2])).resolve("part-0");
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
