/** Commits a task's files in input order, or with a manifest that outlives a failed job. */
@NullMarked
package dev.nline.internal.commit;

import org.jspecify.annotations.NullMarked;
