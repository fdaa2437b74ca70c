/** Runs a job safely: tunes the local runner, guards the output, and cleans up after any end. */
@NullMarked
package dev.nline.run;

import org.jspecify.annotations.NullMarked;
