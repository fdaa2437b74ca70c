/**
 * Watches a job from the client, whoever submits it, and gives one record of it. The summary, the
 * trace, the report and the test kit all read those records.
 */
@NullMarked
package dev.nline.internal.watch;

import org.jspecify.annotations.NullMarked;
