/** Commits a task's files with a manifest that outlives a failed job. */
@NullMarked
package dev.nline.internal.commit;

import org.jspecify.annotations.NullMarked;
