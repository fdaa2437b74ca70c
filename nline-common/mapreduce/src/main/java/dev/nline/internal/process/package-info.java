/** Runs a shell command for a task, and ends it with that task. */
@NullMarked
package dev.nline.internal.process;

import org.jspecify.annotations.NullMarked;
