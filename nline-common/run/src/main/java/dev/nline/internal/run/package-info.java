/** The command {@code nline run}: its options, and what it says of a program's jobs. */
@NullMarked
package dev.nline.internal.run;

import org.jspecify.annotations.NullMarked;
