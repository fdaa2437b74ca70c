/** Paths, the listing of input files, and scratch space. */
@NullMarked
package dev.nline.internal.files;

import org.jspecify.annotations.NullMarked;
