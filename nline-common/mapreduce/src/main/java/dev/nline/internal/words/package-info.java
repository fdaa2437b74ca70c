/** Counts words as bytes, in bounded memory. Nothing here knows Hadoop. */
@NullMarked
package dev.nline.internal.words;

import org.jspecify.annotations.NullMarked;
