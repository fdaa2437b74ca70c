/**
 * Where a job runs, and what it needs there: its input, its settings, its login and its cleanup.
 */
@NullMarked
package dev.nline.internal.job;

import org.jspecify.annotations.NullMarked;
