/**
 * Where a result goes: the staging folder, the work that is kept for a later run, and publishing.
 */
@NullMarked
package dev.nline.internal.output;

import org.jspecify.annotations.NullMarked;
