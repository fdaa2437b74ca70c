/**
 * From paths to lines: lists files, counts their lines, plans splits and reads a split. Start at
 * {@link dev.nline.input.ExactNLineInputFormat}.
 */
@NullMarked
package dev.nline.input;

import org.jspecify.annotations.NullMarked;
