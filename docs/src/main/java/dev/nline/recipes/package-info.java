/** Small jobs, each for one thing that N-line splits are good at. */
@NullMarked
package dev.nline.recipes;

import org.jspecify.annotations.NullMarked;
