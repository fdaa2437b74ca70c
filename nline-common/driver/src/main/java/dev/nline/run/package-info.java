/** What a run of a job gives back. */
@NullMarked
package dev.nline.run;

import org.jspecify.annotations.NullMarked;
