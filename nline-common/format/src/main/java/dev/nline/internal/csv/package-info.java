/**
 * All that the format knows about CSV. The planner and the reader know only lines, and a CSV record
 * is one line to them. This package reaches them through four interfaces:
 *
 * <ul>
 *   <li>{@link CsvFiles} is a {@code FileKind}. It has the planner look at each file's start and
 *       end.
 *   <li>{@link CsvLayout} is a {@code FileLayout}. It carries what was found there to the tasks.
 *   <li>{@link CsvRecordEnds} is a {@code LineEnds}. It passes over the line ends inside quotes.
 *   <li>{@link CsvParser} is a {@code LineParser}. It checks each record, and picks a cell.
 * </ul>
 */
@NullMarked
package dev.nline.internal.csv;

import org.jspecify.annotations.NullMarked;
