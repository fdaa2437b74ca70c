/** Turns a file's bytes into plain UTF-8: first its compression, then its character encoding. */
@NullMarked
package dev.nline.internal.decode;

import org.jspecify.annotations.NullMarked;
