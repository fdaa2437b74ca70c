/**
 * What jobs are made of: {@link dev.nline.mapreduce.LineMapper} and the other mappers, a
 * partitioner, and exact numbers.
 */
@NullMarked
package dev.nline.mapreduce;

import org.jspecify.annotations.NullMarked;
