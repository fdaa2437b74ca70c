package dev.nline.internal.plan;

import dev.nline.internal.files.InputFile;
import java.io.Serializable;

/**
 * A file's text, and the lines of all or part of it.
 *
 * @param text the file itself or, where that had to be decoded, its plain copy
 * @param encoding what the file itself is written in
 */
record CountedText(InputFile text, String encoding, LineCounts counts) implements Serializable {}
