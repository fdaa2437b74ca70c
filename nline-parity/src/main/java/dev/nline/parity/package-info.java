/** Sums odd and even lines. Copy this module for any job that needs a line's position. */
@NullMarked
package dev.nline.parity;

import org.jspecify.annotations.NullMarked;
