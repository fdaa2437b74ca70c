/**
 * The changes to a run that must not change a right job's result, such as other splits. Each is one
 * subclass of {@link dev.nline.internal.way.Way}, with its changes, its words, and its hook in the
 * task.
 */
@NullMarked
package dev.nline.internal.way;

import org.jspecify.annotations.NullMarked;
