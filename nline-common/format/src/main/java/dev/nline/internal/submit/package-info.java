/** Submits a job, and waits for its end. */
@NullMarked
package dev.nline.internal.submit;

import org.jspecify.annotations.NullMarked;
