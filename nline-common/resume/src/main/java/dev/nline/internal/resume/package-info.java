/**
 * Goes on from the finished splits of an earlier run. It looks at what is left, decides what can be
 * used again, and only then acts. Start with {@link dev.nline.internal.resume.Resumption}.
 */
@NullMarked
package dev.nline.internal.resume;

import org.jspecify.annotations.NullMarked;
