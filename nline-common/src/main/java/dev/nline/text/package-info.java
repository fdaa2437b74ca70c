/**
 * Text as UTF-8 bytes: line ends, words, numbers. Nothing here knows Hadoop, and every bit trick of
 * the kit lives here.
 */
@NullMarked
package dev.nline.text;

import org.jspecify.annotations.NullMarked;
