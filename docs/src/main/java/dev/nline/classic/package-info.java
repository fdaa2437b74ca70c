/** Word count in plain Hadoop: three classes, and nothing of the kit. */
@NullMarked
package dev.nline.classic;

import org.jspecify.annotations.NullMarked;
