/**
 * The command {@code nline jar}, which packs a program for a cluster with an older Java. Start with
 * {@link dev.nline.internal.pack.JarCommand}.
 */
@NullMarked
package dev.nline.internal.pack;

import org.jspecify.annotations.NullMarked;
