/**
 * Works on text as UTF-8 bytes, with no copy: words, exact sums, and text that is safe to print.
 */
@NullMarked
package dev.nline.text;

import org.jspecify.annotations.NullMarked;
