package dev.nline.internal.rerun;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * Tells the columns of a result from a list. Tabs separate columns if all rows have equally many,
 * and so does a comma if each row has just one. Otherwise a row has only a key and a value.
 */
final class Columns {
  private long rows;
  private int tabs;
  private boolean hasEqualTabs = true;
  private boolean hasOneComma = true;

  void learnFrom(String row) {
    int own = StringUtils.countMatches(row, '\t');
    hasEqualTabs &= rows++ == 0 || own == tabs;
    hasOneComma &= StringUtils.countMatches(row, ',') == 1;
    tabs = own;
  }

  long rows() {
    return rows;
  }

  List<String> of(String row) {
    return List.of(hasEqualTabs ? row.split(hasOneComma ? "[\t,]" : "\t", -1) : row.split("\t", 2));
  }
}
