/**
 * Loads new copies of a program's classes, with static fields of their own, as each task on a
 * cluster has. Their {@code System.exit} ends only that program.
 */
@NullMarked
package dev.nline.internal.classes;

import org.jspecify.annotations.NullMarked;
