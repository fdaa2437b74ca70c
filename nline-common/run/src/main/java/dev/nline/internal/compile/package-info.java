/**
 * Compiles a program from its sources, with the libraries that it needs. Start with {@link
 * dev.nline.internal.compile.SourceProgram}.
 */
@NullMarked
package dev.nline.internal.compile;

import org.jspecify.annotations.NullMarked;
