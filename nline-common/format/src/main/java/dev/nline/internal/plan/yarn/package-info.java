/** Runs the planner's tasks as a job on the cluster. */
@NullMarked
package dev.nline.internal.plan.yarn;

import org.jspecify.annotations.NullMarked;
