/** Reads and writes Hadoop settings, and knows who chose each. */
@NullMarked
package dev.nline.internal.settings;

import org.jspecify.annotations.NullMarked;
