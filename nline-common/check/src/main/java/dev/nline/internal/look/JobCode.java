package dev.nline.internal.look;

import dev.nline.internal.task.JobClasses;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.MapRunnable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.objectweb.asm.Opcodes;

/**
 * The part of a program's code that belongs to one job, and what it shows about that job's tasks.
 */
public final class JobCode {
  /** Much of their code runs in the driver, which cuts the input and checks the output folder. */
  private static final List<Class<?>> FORMATS =
      List.of(
          InputFormat.class,
          OutputFormat.class,
          PathFilter.class,
          org.apache.hadoop.mapred.InputFormat.class,
          org.apache.hadoop.mapred.OutputFormat.class);

  /** Hadoop makes objects of these in a task, whoever has written them. */
  private static final List<Class<?>> PARTS =
      List.of(
          Mapper.class,
          Reducer.class,
          Partitioner.class,
          RawComparator.class,
          Writable.class,
          OutputCommitter.class,
          org.apache.hadoop.mapred.Mapper.class,
          org.apache.hadoop.mapred.Reducer.class,
          org.apache.hadoop.mapred.Partitioner.class,
          MapRunnable.class);

  private static final Pattern READS_CLOCK =
      Pattern.compile(
          "java\\.(lang\\.System\\.currentTimeMillis|time\\.\\w+\\.now\\(|util\\.(Date\\.<init>\\(\\)|Calendar\\.getInstance))");

  private static final Pattern ROUNDS =
      Pattern.compile(
          "java\\.(lang\\.Math\\.(round|rint)|text\\.(Decimal|Number)Format\\.format|math\\.BigDecimal\\.(setScale|round))");
  private static final Pattern FORMAT_OF_DECIMAL = Pattern.compile("%[\\d$,.+ #(-]*f");
  private static final Pattern FORMATS_TEXT =
      Pattern.compile("[\\w.]+\\.(format|formatted|printf)\\(");
  private static final Pattern TAKES_MESSAGE =
      Pattern.compile("[\\w.$]*(Exception|Error|PrintStream|Log|Logger)\\.|.*\\.setStatus\\(");
  private static final Pattern GETS_ITERATOR = Pattern.compile("java\\.lang\\.Iterable\\.iterator");
  private static final Pattern ASKS_FOR_MORE = Pattern.compile("java\\.util\\.Iterator\\.hasNext");

  /**
   * A final field of another type is nearly always a constant, or an object that is only reused.
   */
  private static final List<Class<?>> CONTAINERS =
      List.of(Collection.class, Map.class, Number.class, Appendable.class, Configuration.class);

  final ProgramCode program;
  private final Configuration conf;
  private final List<Class<?>> classes;
  private final Map<String, Optional<Field>> fields = new HashMap<>();

  /** Takes the job's own settings, with no watchers in them. */
  public JobCode(ProgramCode program, Configuration conf) {
    this.program = program;
    this.conf = conf;
    classes = JobClasses.all(conf).stream().filter(type -> program.isOwn(type.getName())).toList();
  }

  public boolean isOwn(String className) {
    return program.isOwn(className);
  }

  /** Returns the job's own classes that extend one of these. */
  List<Class<?>> classesOf(Class<?>... bases) {
    return classes.stream().filter(type -> extendsOneOf(List.of(bases), type)).toList();
  }

  /** Returns the code that runs only in tasks. */
  List<MethodCode> ofTasks() {
    return program.usedBy(classes.stream().filter(type -> !extendsOneOf(FORMATS, type)).toList());
  }

  /**
   * Returns a call of its tasks that is not known to be harmless, with its place, if there is one.
   */
  public Optional<String> firstUnknownCall() {
    Stream<Class<?>> ofLibraries =
        JobClasses.all(conf).stream()
            .filter(type -> extendsOneOf(PARTS, type) || extendsOneOf(FORMATS, type));
    Stream<Class<?>> own =
        JobClasses.inAnySetting(conf).stream().filter(type -> isOwn(type.getName()));
    return Effects.firstIn(program, Stream.concat(ofLibraries, own).distinct().toList(), true)
        .or(this::outletOfFormat);
  }

  /**
   * A format also works in the driver, with the program's real static fields. What those have
   * opened has no fence.
   */
  private Optional<String> outletOfFormat() {
    return stepsOf(
            program.usedBy(classes.stream().filter(type -> extendsOneOf(FORMATS, type)).toList()))
        .flatMap(
            step ->
                fieldOf(step)
                    .filter(
                        field ->
                            extendsOneOf(
                                List.of(FileSystem.class, OutputStream.class, Writer.class),
                                field.getType()))
                    .map(field -> Warning.nameOf(field) + ", at " + step.place())
                    .stream())
        .findFirst();
  }

  /**
   * Says whether a task has {@code values.iterator().hasNext()}. Its author then knows that all
   * iterators share one position.
   */
  public boolean asksNewIteratorForMore() {
    List<Step> steps = stepsOf(ofTasks()).toList();
    return IntStream.range(1, steps.size())
        .anyMatch(i -> steps.get(i - 1).calls(GETS_ITERATOR) && steps.get(i).calls(ASKS_FOR_MORE));
  }

  public boolean readsClock() {
    return stepsOf(ofTasks()).anyMatch(step -> step.calls(READS_CLOCK));
  }

  public boolean roundsNumbers() {
    List<Step> steps = stepsOf(ofTasks()).toList();
    return IntStream.range(0, steps.size())
        .anyMatch(i -> steps.get(i).calls(ROUNDS) || formatsNumberForRow(steps, i));
  }

  /**
   * A format such as {@code %.2f} may also be that of a message, which the next call then takes.
   */
  private static boolean formatsNumberForRow(List<Step> steps, int at) {
    if (steps.get(at).kind() != Step.Kind.TEXT
        || !FORMAT_OF_DECIMAL.matcher(steps.get(at).target()).find()) {
      return false;
    }
    List<Step> calls =
        steps.stream().skip(at).filter(step -> step.kind() == Step.Kind.CALL).toList();
    return calls.stream()
        .skip(calls.stream().takeWhile(step -> !step.calls(FORMATS_TEXT)).count())
        .limit(2)
        .noneMatch(step -> step.calls(TAKES_MESSAGE));
  }

  /** A float has only seven digits, so a sum in another order differs early. */
  public boolean addsFloats() {
    return stepsOf(ofTasks()).anyMatch(step -> step.is(Opcodes.FADD));
  }

  /**
   * Says whether its tasks use a static field that they, or anyone else, may change. A Writable is
   * changed through its setter.
   */
  public boolean usesChangingStatics() {
    return !changingStatics().isEmpty()
        || ofTasks().stream()
            .anyMatch(
                method ->
                    method.steps().stream()
                        .flatMap(step -> fieldOf(step).stream())
                        .anyMatch(
                            field ->
                                method.calls(
                                    Pattern.compile(
                                        Pattern.quote(field.getType().getName())
                                            + "\\.(set|append|add|put)"))));
  }

  /** Returns the names of the static fields that tasks read, and that may change. */
  public List<String> changingStatics() {
    return changingStaticsIn(program.usedBy(classes)).stream().map(Warning::nameOf).toList();
  }

  List<Field> changingStaticsIn(List<MethodCode> methods) {
    return stepsOf(methods)
        .filter(step -> step.kind() == Step.Kind.READ_STATIC)
        .flatMap(step -> fieldOf(step).stream())
        .distinct()
        .filter(
            field ->
                !field.isSynthetic()
                    && (!Modifier.isFinal(field.getModifiers())
                        || field.getType().isArray()
                        || extendsOneOf(CONTAINERS, field.getType())
                        || program.isOwn(field.getType().getName())))
        .filter(field -> !field.isEnumConstant())
        .toList();
  }

  /** Returns the program's own static field that a step reads or writes. */
  Optional<Field> fieldOf(Step step) {
    return step.usesStatic()
        ? fields.computeIfAbsent(step.target(), target -> lookUp(step))
        : Optional.empty();
  }

  private Optional<Field> lookUp(Step step) {
    return Optional.of(step.owner())
        .filter(program::isOwn)
        .flatMap(owner -> JobClasses.uninitialized(owner, program.loader))
        .map(
            type ->
                FieldUtils.getField(
                    type, step.member().substring(step.owner().length() + 1), true));
  }

  static Stream<Step> stepsOf(List<MethodCode> methods) {
    return methods.stream().flatMap(method -> method.steps().stream());
  }

  private static boolean extendsOneOf(List<Class<?>> bases, Class<?> type) {
    return bases.stream().anyMatch(base -> base.isAssignableFrom(type));
  }
}
