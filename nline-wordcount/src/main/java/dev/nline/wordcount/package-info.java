/** Counts words. Copy this module for any job that counts something. */
@NullMarked
package dev.nline.wordcount;

import org.jspecify.annotations.NullMarked;
