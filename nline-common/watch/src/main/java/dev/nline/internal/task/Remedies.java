package dev.nline.internal.task;

import dev.nline.internal.disk.SentCopies;
import dev.nline.internal.settings.Settings;
import dev.nline.text.Printable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** The way out of the failures that most people meet first. */
final class Remedies {
  /** Where Hadoop and the kit check the pairs that a mapper or a combiner writes. */
  private static final Pattern CHECKS_PAIRS =
      Pattern.compile(
          ".*\\.(MapTask\\$MapOutputBuffer\\.collect|IFile\\$Writer\\.append|SortBuffer\\.(add|requireClasses))");

  /** Hadoop's two APIs have classes of the same name, such as {@code FileSplit}. */
  private static final Pattern CAST_TO_NAMESAKE =
      Pattern.compile(
          "class (org\\.apache\\.hadoop\\.[a-z.]+\\.(\\w+)) cannot be cast to class ((?!\\1 )[\\w.]+\\.\\2) ");

  private static final Pattern CAST_OF_SPLIT =
      Pattern.compile(
          "class org\\.apache\\.hadoop\\.[a-z.]+\\.(Tagged|Combine)\\w+Split cannot be cast to class [\\w.]+\\.FileSplit ");

  private static final List<String> SIDES = List.of("Key", "Value");

  private Remedies() {}

  /**
   * Returns advice for a known mistake, and the first that fits wins. Advice takes the place of the
   * hint on {@code --bad-lines}.
   */
  static Optional<String> forMistake(Throwable root, Explanation.Place place, JobContext job) {
    if (isIllegalPartition(root)) {
      return Optional.of(
          "The job has %s, so getPartition must return 0 up to %d. Call job.setNumReduceTasks with as many as the partitioner needs, or return Math.floorMod(hash, reducers)"
              .formatted(
                  Printable.count(job.getNumReduceTasks(), "reducer"),
                  job.getNumReduceTasks() - 1));
    }
    Matcher cast = CAST_TO_NAMESAKE.matcher(String.valueOf(root.getMessage()));
    if (root instanceof ClassCastException && cast.lookingAt()) {
      return Optional.of(
          "Hadoop's two APIs each have a %s, so import %s in place of %s"
              .formatted(cast.group(2), cast.group(1), cast.group(3)));
    }
    Matcher split = CAST_OF_SPLIT.matcher(String.valueOf(root.getMessage()));
    if (root instanceof ClassCastException && split.lookingAt()) {
      return Optional.of(
          split.group(1).equals("Tagged")
              ? "MultipleInputs wraps each split, so it is no FileSplit. Give each input a mapper class of its own, which knows what it reads. If all inputs have one format and one mapper, add them with FileInputFormat.addInputPath instead"
              : "This format packs several files into one split, so it is no FileSplit. In map, the job's Configuration has the current file under \""
                  + MRJobConfig.MAP_INPUT_FILE
                  + "\"");
    }
    if (isUriGivenToJavaIo(root)) {
      return Optional.of(
          "java.io takes a path, and this is a URI. Open path.toUri().getPath(), or a sent file by its name alone"
              + (fileIn(root).contains("/" + job.getJobID() + "_")
                  ? ". On a cluster, getLocalCacheFiles gives such paths. To get them here, add --jobs 1 to nline run"
                  : ""));
    }
    if (root instanceof IOException && isInHiddenArchive(fileIn(root), job)) {
      return Optional.of(
          "On one machine, tasks work in the current folder, where the archive itself has this name. Send it as FILE#NAME, and let the tasks open their files under NAME");
    }
    // The cases below read the frames, and the type parameters of the new API.
    if (root.getStackTrace().length == 0
        || org.apache.hadoop.mapred.Mapper.class.isAssignableFrom(place.type())) {
      return Optional.empty();
    }
    StackTraceElement thrower = root.getStackTrace()[0];
    List<Class<?>> shuffled = List.of(job.getMapOutputKeyClass(), job.getMapOutputValueClass());
    if (root instanceof ClassCastException
        && thrower.getClassName().equals(place.type().getName())) {
      return forInputTypes(place, place.given());
    }
    if (root instanceof ClassNotFoundException
        && Settings.runsLocally(job.getConfiguration())
        && thrower.getClassName().startsWith("jdk.internal.loader.")) {
      return Optional.of(
          "Hadoop has looked for this class on the JVM's own class path. Run the job on a cluster, or with java -cp");
    }
    if (root instanceof IOException
        && !place.type().equals(Mapper.class)
        && Stream.of(root.getStackTrace())
            .anyMatch(
                frame ->
                    frame.getClassName().equals(Mapper.class.getName())
                        && frame.getMethodName().equals("map"))) {
      return Optional.of(
          "Hadoop's own map has run, and not yours. Put @Override on yours, and the compiler says what differs");
    }
    if (root instanceof NoSuchMethodException) {
      return Optional.of(
          "Give the class a constructor with no parameters and, if it is inside another class, make it static. For a class of Hadoop's, write a subclass that has one");
    }
    if (thrower.getClassName().startsWith(SequenceFile.class.getName())
        && root.getClass() == IOException.class) {
      return firstMismatch(place, 2, List.of(job.getOutputKeyClass(), job.getOutputValueClass()))
          .map(
              side ->
                  "Call job.setOutput%sClass(%s.class)"
                      .formatted(SIDES.get(side), declared(place, 2 + side).getSimpleName()));
    }
    return checksPairs(thrower) && root instanceof IOException
        ? Optional.of(forPairs(place, shuffled))
        : Optional.empty();
  }

  static boolean isIllegalPartition(Throwable root) {
    return Stream.of(root.getStackTrace()).limit(1).anyMatch(Remedies::checksPairs)
        && String.valueOf(root.getMessage()).startsWith("Illegal partition for ");
  }

  private static boolean checksPairs(StackTraceElement frame) {
    return CHECKS_PAIRS.matcher(frame.getClassName() + "." + frame.getMethodName()).matches();
  }

  private static boolean isUriGivenToJavaIo(Throwable root) {
    return Stream.of(root.getStackTrace())
            .limit(1)
            .anyMatch(frame -> frame.getClassName().matches("java\\.io\\..*|sun\\.nio\\.fs\\..*"))
        && fileIn(root).startsWith("file:/");
  }

  /** An archive in the current folder leaves no room there for a link to its content. */
  private static boolean isInHiddenArchive(String path, JobContext job) {
    String here = Pattern.quote(new File("").getAbsolutePath() + "/");
    // Hadoop's file systems say "File PATH does not exist".
    String relative = path.replaceFirst("^(File )?(file:)?(" + here + ")?(\\./)?", "");
    return Stream.of(job.getConfiguration().getTrimmedStrings(MRJobConfig.CACHE_ARCHIVES))
        .map(entry -> SentCopies.nameOf(URI.create(entry)))
        .anyMatch(name -> relative.startsWith(name + "/") && new File(name).isFile());
  }

  private static String fileIn(Throwable notFound) {
    return String.valueOf(notFound.getMessage()).replaceFirst(" \\([^(]*\\)$", "");
  }

  /**
   * Returns the advice for a class that has the name of one of Hadoop's Writables, but is from
   * another package.
   */
  static Optional<String> forWrongImport(Class<?> type) {
    String right = "org.apache.hadoop.io." + type.getSimpleName();
    return Writable.class.isAssignableFrom(type)
            || Writable.class.getResource(type.getSimpleName() + ".class") == null
        ? Optional.empty()
        : Optional.of("Import " + right + " in place of " + Printable.escape(type.getName()));
  }

  private static Optional<String> forInputTypes(Explanation.Place place, List<Class<?>> given) {
    return given.isEmpty()
        ? Optional.empty()
        : firstMismatch(place, 0, given)
            .map(
                side ->
                    forWrongImport(declared(place, side))
                        .orElse(
                            "The %s is given %s, but its type parameters say %s: make them the types that %s writes"
                                .formatted(
                                    place.role(),
                                    given.get(side).getSimpleName(),
                                    declared(place, side).getSimpleName(),
                                    place.role().equals("mapper")
                                        ? "the input format"
                                        : "the mapper")));
  }

  private static String forPairs(Explanation.Place place, List<Class<?>> shuffled) {
    Optional<String> wrongImport =
        Stream.concat(shuffled.stream(), Stream.of(declared(place, 2), declared(place, 3)))
            .flatMap(type -> forWrongImport(type).stream())
            .findFirst();
    if (wrongImport.isPresent()) {
      return wrongImport.get();
    }
    if (place.role().equals("combiner")) {
      return "A combiner must write the types that it reads, so this class cannot be one: remove setCombinerClass, or write a combiner of %s and %s"
          .formatted(shuffled.get(0).getSimpleName(), shuffled.get(1).getSimpleName());
    }
    if (place.type().equals(Mapper.class) && !place.given().equals(shuffled)) {
      return "The job has no mapper, so its input is passed on as it is. Call job.setMapperClass, or give setMapOutputKeyClass and setMapOutputValueClass the input's classes";
    }
    return firstMismatch(place, 2, shuffled)
        .map(
            side ->
                !Writable.class.isAssignableFrom(declared(place, 2 + side))
                    ? "Make the mapper write a Writable, such as Text or LongWritable, in place of "
                        + declared(place, 2 + side).getSimpleName()
                    : "Call job.setMapOutput%sClass(%s.class), or make the mapper write %s"
                        .formatted(
                            SIDES.get(side),
                            declared(place, 2 + side).getSimpleName(),
                            shuffled.get(side).getSimpleName()))
        .orElse("A pair must have the classes of setMapOutputKeyClass and setMapOutputValueClass");
  }

  /** Returns 0 for the key or 1 for the value, of the two type parameters from {@code first} on. */
  private static Optional<Integer> firstMismatch(
      Explanation.Place place, int first, List<Class<?>> real) {
    return Stream.of(0, 1)
        .filter(side -> !declared(place, first + side).isAssignableFrom(real.get(side)))
        .findFirst();
  }

  private static Class<?> declared(Explanation.Place place, int parameter) {
    Class<?> base = Mapper.class.isAssignableFrom(place.type()) ? Mapper.class : Reducer.class;
    Map<TypeVariable<?>, Type> arguments = TypeUtils.getTypeArguments(place.type(), base);
    Type type = base.getTypeParameters()[parameter];
    while (type instanceof TypeVariable<?> variable && !variable.equals(arguments.get(variable))) {
      type = arguments.get(variable);
    }
    return type instanceof Class<?> known ? known : Object.class;
  }
}
