/** A job's command line: its options, its terminal and its exit status. */
@NullMarked
package dev.nline.internal.command;

import org.jspecify.annotations.NullMarked;
