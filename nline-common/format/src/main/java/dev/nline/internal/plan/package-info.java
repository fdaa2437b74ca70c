/** Counts lines, and cuts files into splits. */
@NullMarked
package dev.nline.internal.plan;

import org.jspecify.annotations.NullMarked;
