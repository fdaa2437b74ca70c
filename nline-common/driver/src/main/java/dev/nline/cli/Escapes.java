package dev.nline.cli;

import dev.nline.internal.command.JavaEscapes;

/**
 * Reads Java's escapes in an option's text, such as {@code \t} and {@code \001}. Any other
 * backslash is itself. Use it as {@code @Option(converter = Escapes.class)}.
 */
public final class Escapes implements picocli.CommandLine.ITypeConverter<String> {
  /** Makes the converter. picocli calls this. */
  public Escapes() {}

  @Override
  public String convert(String typed) {
    return JavaEscapes.read(typed);
  }
}
