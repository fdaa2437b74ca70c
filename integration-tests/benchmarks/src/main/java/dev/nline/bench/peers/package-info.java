/** What the kit is timed against, each written as its own users would write it. */
@NullMarked
package dev.nline.bench.peers;

import org.jspecify.annotations.NullMarked;
