/**
 * Sorts and merges map output where all tasks share one JVM. It stands at Hadoop's two plug-in
 * points for that. Each record is sorted once, written once and merged once.
 */
@NullMarked
package dev.nline.internal.shuffle;

import org.jspecify.annotations.NullMarked;
