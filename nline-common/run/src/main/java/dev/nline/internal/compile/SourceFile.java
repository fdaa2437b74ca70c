package dev.nline.internal.compile;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.OptionalLong;
import java.util.Set;
import javax.tools.SimpleJavaFileObject;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A source file, for the compiler. Its text has no byte-order mark. */
final class SourceFile extends SimpleJavaFileObject {
  final File file;

  /** The class that the compiler may look for in it. */
  final String className;

  private final Charset encoding;
  private final Set<SourceFile> read;

  /** It adds itself to {@code read} when the compiler reads it. */
  SourceFile(File file, String className, Charset encoding, Set<SourceFile> read) {
    super(file.toPath().toAbsolutePath().normalize().toUri(), Kind.SOURCE);
    this.file = file;
    this.className = className;
    this.encoding = encoding;
    this.read = read;
  }

  static boolean isSource(File file) {
    return file.isFile()
        && file.getName().endsWith(".java")
        && !file.getName().matches("(package|module)-info\\.java|\\..*");
  }

  String text() throws IOException {
    return StringUtils.removeStart(
        new String(Files.readAllBytes(file.toPath()), encoding), "\ufeff");
  }

  /** Returns the first line that is not valid in its encoding, if there is one. */
  OptionalLong firstUndecodableLine() throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file.toPath()));
    CharBuffer text = CharBuffer.allocate(2 * bytes.remaining());
    return encoding.newDecoder().decode(bytes, text, true).isError()
        ? OptionalLong.of((text.flip() + ".").lines().count())
        : OptionalLong.empty();
  }

  @Override
  public String getCharContent(boolean ignoreEncodingErrors) throws IOException {
    read.add(this);
    return text();
  }

  @Override
  public String getName() {
    return file.getPath();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceFile source && source.uri.equals(uri);
  }

  @Override
  public int hashCode() {
    return uri.hashCode();
  }
}
