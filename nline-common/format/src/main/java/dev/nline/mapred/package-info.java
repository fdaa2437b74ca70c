/** The input format for Hadoop's old API, and so for Hadoop Streaming. */
@NullMarked
package dev.nline.mapred;

import org.jspecify.annotations.NullMarked;
