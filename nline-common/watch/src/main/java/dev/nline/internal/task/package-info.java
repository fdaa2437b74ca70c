/**
 * Stands around a job's mapper and reducer, on any engine: says where they failed and, on request,
 * notes what flowed through them.
 */
@NullMarked
package dev.nline.internal.task;

import org.jspecify.annotations.NullMarked;
