/** One run of a job, from listing its input to publishing its result and cleaning up. */
@NullMarked
package dev.nline.internal.run;

import org.jspecify.annotations.NullMarked;
