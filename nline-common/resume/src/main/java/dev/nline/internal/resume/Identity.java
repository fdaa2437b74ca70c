package dev.nline.internal.resume;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.output.Digests;
import java.io.File;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a later run knows a file, or something in a file. It has two hashes, and either will do, so
 * that a folder may be moved and a path may be typed differently.
 *
 * @param byFullPath a hash with the file's full path
 * @param byPathFromOutput a hash with the file's path as seen from OUTPUT
 */
record Identity(String byFullPath, String byPathFromOutput) {
  /** It matches nothing that a run has. */
  static final Identity UNKNOWN = new Identity("unknown", "unknown");

  private static final int HEX_DIGITS = 32;

  static Identity of(CharSequence withFullPath, CharSequence withPathFromOutput) {
    return new Identity(shortHash(withFullPath), shortHash(withPathFromOutput));
  }

  /** Takes both paths as they were typed. */
  static Identity ofFile(String file, String output) {
    return of(fullPath(file), stepsUp(file, output) + "/" + stepsDown(file, output));
  }

  /** Reads the first two words of a stored fact. */
  static Identity parse(String stored) {
    String[] words = stored.split(" ", 3);
    return new Identity(words[0], words[1]);
  }

  static String fullPath(String typed) {
    String path = typed.matches("\\w\\w+:/.*") ? typed : new File(typed).getAbsolutePath();
    return requireNonNullElse(org.apache.commons.io.FilenameUtils.normalize(path, true), path);
  }

  /** Returns how many folders lie between OUTPUT and the nearest one that also holds the file. */
  static int stepsUp(String file, String output) {
    String above = fullPath(output).substring(sharedFolder(file, output).length());
    return StringUtils.countMatches(StringUtils.stripEnd(above, "/"), '/');
  }

  /** Returns the file's path from that folder on. */
  static String stepsDown(String file, String output) {
    return fullPath(file).substring(sharedFolder(file, output).length());
  }

  Stream<String> hashes() {
    return Stream.of(byFullPath, byPathFromOutput);
  }

  boolean matches(Identity other) {
    return byFullPath.equals(other.byFullPath) || byPathFromOutput.equals(other.byPathFromOutput);
  }

  @Override
  public String toString() {
    return byFullPath + " " + byPathFromOutput;
  }

  private static String sharedFolder(String file, String output) {
    String shared = StringUtils.getCommonPrefix(fullPath(file), fullPath(output));
    return shared.substring(0, shared.lastIndexOf('/') + 1);
  }

  private static String shortHash(CharSequence text) {
    return Digests.of(text.toString()).substring(0, HEX_DIGITS);
  }
}
