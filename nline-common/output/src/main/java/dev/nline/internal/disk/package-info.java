/** Folders, their rights, and a local file system for Hadoop that starts no helper program. */
@NullMarked
package dev.nline.internal.disk;

import org.jspecify.annotations.NullMarked;
