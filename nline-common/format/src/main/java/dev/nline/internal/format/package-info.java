/**
 * What the input formats of both of Hadoop's APIs do for a job: list, plan, and hold scratch space.
 */
@NullMarked
package dev.nline.internal.format;

import org.jspecify.annotations.NullMarked;
