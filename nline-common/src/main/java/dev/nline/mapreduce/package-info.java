/**
 * What jobs are made of: {@link dev.nline.mapreduce.LineMapper}, totals kept in the mapper, the
 * partitioner by position, and exact sums.
 */
@NullMarked
package dev.nline.mapreduce;

import org.jspecify.annotations.NullMarked;
