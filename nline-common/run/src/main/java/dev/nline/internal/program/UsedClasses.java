package dev.nline.internal.program;

import dev.nline.internal.classes.ClassRewriter;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.objectweb.asm.ClassReader;

/**
 * What a main class and the own classes that it uses have in them. A folder or a jar may hold many
 * other programs.
 *
 * @param texts their text constants
 * @param words all names and texts in their class files, also those of annotations and of the
 *     classes that they call
 */
public record UsedClasses(List<ProgramText> texts, Set<String> words) {
  private static final int TAG_OF_TEXT = 1;
  private static final Pattern HANDLES_FILES =
      Pattern.compile(
          "[\\w/]+/(\\w*File(System|Context|Utils?|s|Writer|OutputStream)?|FsShell|Trash|PrintWriter)");

  /**
   * Takes the classes to start from, the program's own classes, and the loader that has their
   * files.
   */
  public static UsedClasses of(Collection<String> first, Set<String> own, ClassLoader loader)
      throws IOException {
    UsedClasses used = new UsedClasses(new ArrayList<>(), new HashSet<>());
    Set<String> seen = new HashSet<>(first);
    for (Deque<String> unread = new ArrayDeque<>(seen); !unread.isEmpty(); ) {
      byte[] classFile = IOUtils.resourceToByteArray(ClassRewriter.fileOf(unread.pop()), loader);
      for (String word : used.add(ClassRewriter.readerOf(classFile), classFile)) {
        String name = word.replace('/', '.');
        if (own.contains(name) && seen.add(name)) {
          unread.add(name);
        }
      }
    }
    return used;
  }

  /**
   * Returns each text that a path may start with once, with a line that uses it if there is one.
   */
  public List<ProgramText> distinctTexts() {
    Map<String, ProgramText> distinct = new LinkedHashMap<>();
    texts.forEach(
        text ->
            distinct.merge(
                text.text(),
                text,
                (known, other) ->
                    other.line() > 0 && (known.line() == 0 || known.use() == ProgramText.Use.TAIL)
                        ? other
                        : known));
    return distinct.values().stream().filter(text -> text.use() != ProgramText.Use.TAIL).toList();
  }

  /** Says whether the program has a class with which it could delete or replace a file itself. */
  public boolean mayChangeFiles() {
    return words.stream().anyMatch(HANDLES_FILES.asMatchPredicate());
  }

  /** Returns the words of this one class. */
  private List<String> add(ClassReader reader, byte[] classFile) throws IOException {
    reader.accept(
        new TextConstants(
            null,
            text -> {
              texts.add(text);
              return text.text();
            }),
        ClassReader.SKIP_FRAMES);
    List<String> own = new ArrayList<>();
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (at > 0 && classFile[at - 1] == TAG_OF_TEXT) {
        own.add(
            new DataInputStream(new ByteArrayInputStream(classFile, at, classFile.length - at))
                .readUTF());
      }
    }
    words.addAll(own);
    return own;
  }
}
