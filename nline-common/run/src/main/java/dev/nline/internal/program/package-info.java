/** Loads a plain Hadoop program, and runs its {@code main} as a JVM of its own would. */
@NullMarked
package dev.nline.internal.program;

import org.jspecify.annotations.NullMarked;
