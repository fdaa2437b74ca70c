/** The two jobs, as a Spark user would write them. */
@NullMarked
package dev.nline.bench.spark;

import org.jspecify.annotations.NullMarked;
