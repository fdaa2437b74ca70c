/** Hands a task's lines to the kit's mappers. */
@NullMarked
package dev.nline.internal.feed;

import org.jspecify.annotations.NullMarked;
