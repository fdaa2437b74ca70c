/** Reads and checks the lines of one split, and hands them to a mapper. */
@NullMarked
package dev.nline.internal.read;

import org.jspecify.annotations.NullMarked;
