/** Finds line ends and checks UTF-8, eight bytes at a time. Nothing here knows Hadoop. */
@NullMarked
package dev.nline.internal.scan;

import org.jspecify.annotations.NullMarked;
