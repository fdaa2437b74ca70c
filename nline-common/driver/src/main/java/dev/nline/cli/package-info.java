/** The command line that every job shares. A job extends {@link dev.nline.cli.LineJob}. */
@NullMarked
package dev.nline.cli;

import org.jspecify.annotations.NullMarked;
