package dev.nline.internal.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nline.internal.compile.ShellWords;
import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Scratch;
import dev.nline.text.Printable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** What the kit knows of a command line of Hadoop Streaming. Hadoop's own jar does all the work. */
final class Streaming {
  private static final String MAIN_CLASS = "org.apache.hadoop.streaming.HadoopStreaming";
  private static final int LONGEST_FIRST_LINE = 256;

  private final List<String> arguments;

  /** The files that go to the tasks, by the names that they have there. */
  private final Map<String, File> sent = new HashMap<>();

  private Streaming(List<String> arguments) {
    this.arguments = arguments;
    valuesOf("-files?")
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .forEach(name -> sent.put(name.replaceFirst(".*[/#]", ""), fileOf(name)));
  }

  static Optional<Streaming> of(String mainClass, List<String> arguments) {
    return mainClass.equals(MAIN_CLASS) ? Optional.of(new Streaming(arguments)) : Optional.empty();
  }

  /** Returns the command that runs a Python file, which the user has taken for a program. */
  static String adviceOnScript(File script) {
    String name = script.getName();
    return "is a script, so Hadoop Streaming must run it. As a job's only step, that is:\nnline run streaming -files %s -mapper %s -numReduceTasks 0 -input INPUT -output OUTPUT\nWith two scripts:\nnline run streaming -files mapper.py,reducer.py -mapper 'python3 mapper.py' -reducer 'python3 reducer.py' -input INPUT -output OUTPUT"
        .formatted(
            ShellWords.quote(script.getPath()),
            ShellWords.quote("python3 " + (name.contains(" ") ? '"' + name + '"' : name)));
  }

  /**
   * On one machine, Streaming unpacks the files of {@code -file} into the current folder, over what
   * is there.
   */
  void requireNothingOverwritten() throws IOException {
    for (File file : valuesOf("-file").map(Streaming::fileOf).toList()) {
      if (file.isDirectory()) {
        throw RunException.about(
            file.getPath(),
            "-file would unpack this folder into the current one, over your files\nName each file, or send the folder with -files");
      }
      File here = new File(file.getName());
      if (here.isFile()
          && Scratch.processOf(here.toPath().toRealPath()).isEmpty()
          && file.isFile()
          && !FileUtils.contentEquals(here, file)) {
        throw RunException.about(
            file.getPath(),
            "the tasks work in this folder, which has another file of that name\nAn earlier run with -file may have left it. Move it away, and use -files, which leaves no copies");
      }
    }
  }

  private static File fileOf(String uri) {
    return new File(uri.replaceFirst("^file:/+", "/").replaceFirst("#.*", ""));
  }

  /** Returns why a script of a job that has failed cannot start, for each that cannot. */
  List<String> causesOf(String failure, boolean isOnCluster) throws IOException {
    List<String> causes = new ArrayList<>();
    for (String command :
        valuesOf("-(mapper|combiner|reducer)").map(String::strip).distinct().toList()) {
      String word = StringUtils.substringBefore(command, " ");
      File script = sent.getOrDefault(word.replaceFirst("^\\./", ""), new File(word));
      if (script.isFile()) {
        whyUnfit(word, script).ifPresent(causes::add);
      } else if (failure.contains("error=2,") && isUnknownCommand(word)) {
        causes.add(Printable.escape(word) + " is no file, and no command on the PATH");
      }
      for (String name : command.split(" +", -1)) {
        if (isOnCluster
            && new File(name).isFile()
            && !new File(name).isAbsolute()
            && !sent.containsKey(name.replaceFirst("^\\./", ""))) {
          causes.add(
              Printable.escape(name)
                  + " is not there for the tasks on a cluster\nSend it with -files, before Streaming's other options, and name it without its folder in the command");
        }
      }
    }
    return causes;
  }

  private static Optional<String> whyUnfit(String word, File script) throws IOException {
    String start;
    try (InputStream in = new FileInputStream(script)) {
      start = new String(in.readNBytes(LONGEST_FIRST_LINE), ISO_8859_1);
    }
    String shown = Printable.escape(script.getPath());
    if (start.matches("(?s)#![^\\n]*\\r\\n.*")) {
      return Optional.of(
          shown
              + " has Windows line ends (CRLF), so its first line names no program\nSave it with LF line ends");
    }
    if (!start.startsWith("#!") && word.endsWith(".py")) {
      return Optional.of(
          shown
              + " does not start with #!, so it is taken for a shell script\nMake #!/usr/bin/env python3 its first line, and save it with no byte-order mark");
    }
    // Streaming sets that bit itself, unless the command is an absolute path.
    return Optional.of(shown + " has no run bit\nchmod +x " + ShellWords.quote(script.getPath()))
        .filter(advice -> new File(word).isAbsolute() && !script.canExecute());
  }

  /** A step may also be a Java class, or one of Streaming's own two words. */
  private static boolean isUnknownCommand(String word) {
    return !word.matches("aggregate|NONE|(\\w+\\.)*[A-Z]\\w*")
        && Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
            .noneMatch(folder -> new File(folder, word).isFile());
  }

  /** An option's values go up to the next option, as in {@code -file a.py b.py}. */
  private Stream<String> valuesOf(String option) {
    return IntStream.range(0, arguments.size())
        .filter(at -> arguments.get(at).matches("-?" + option))
        .boxed()
        .flatMap(at -> arguments.stream().skip(at + 1L).takeWhile(word -> !word.startsWith("-")));
  }
}
