/**
 * Counts the records and the bytes that a task reads and writes. Hadoop does that twice for each
 * record, by adding up the statistics of all threads under a lock. These classes ask only the
 * task's own thread, and the counters end with the same values.
 */
@NullMarked
package dev.nline.internal.meter;

import org.jspecify.annotations.NullMarked;
