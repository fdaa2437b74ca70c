package dev.nline.internal.program;

/**
 * A text constant of a program.
 *
 * @param line the line that uses it; 0 for a constant field, or in a class that has no line numbers
 * @param followsOtherText whether it is a later part of a sum, as in {@code args[1] +
 *     "/part-r-00000"}
 */
public record ProgramText(String text, String sourceFile, int line, boolean followsOtherText) {}
