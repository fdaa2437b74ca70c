/** What a user is shown of a plan or a run: as text, and as one page of HTML. */
@NullMarked
package dev.nline.internal.report;

import org.jspecify.annotations.NullMarked;
