/**
 * Where a result goes. A job writes to a private staging folder, and its result is published only
 * when it is proved to be whole. Start with {@link dev.nline.internal.output.RunOutput}.
 */
@NullMarked
package dev.nline.internal.output;

import org.jspecify.annotations.NullMarked;
