/** What a split holds, and how it travels from the planner to its task. */
@NullMarked
package dev.nline.internal.split;

import org.jspecify.annotations.NullMarked;
