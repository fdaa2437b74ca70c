/**
 * The input format, its settings, and its splits and lines. Start at {@link
 * dev.nline.input.ExactNLineInputFormat}.
 */
@NullMarked
package dev.nline.input;

import org.jspecify.annotations.NullMarked;
