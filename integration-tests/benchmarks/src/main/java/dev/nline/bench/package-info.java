/** Times whole processes, in turn, on seeded input, and checks that their results agree. */
@NullMarked
package dev.nline.bench;

import org.jspecify.annotations.NullMarked;
