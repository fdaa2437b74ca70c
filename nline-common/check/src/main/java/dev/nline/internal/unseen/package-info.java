/** Copies of a program's classes for a check. They write no log, and their loops can be stopped. */
@NullMarked
package dev.nline.internal.unseen;

import org.jspecify.annotations.NullMarked;
