/**
 * Plain Hadoop programs of one file each, with nothing of the kit. Start them with {@code nline
 * run}.
 */
@NullMarked
package dev.nline.plain;

import org.jspecify.annotations.NullMarked;
