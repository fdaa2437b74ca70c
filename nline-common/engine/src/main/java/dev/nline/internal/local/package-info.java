/**
 * Schedules Hadoop's own map and reduce tasks in this JVM. Hadoop's local runner does not retry,
 * copies all settings for every split before it starts, and tells only its log why a job failed.
 */
@NullMarked
package dev.nline.internal.local;

import org.jspecify.annotations.NullMarked;
