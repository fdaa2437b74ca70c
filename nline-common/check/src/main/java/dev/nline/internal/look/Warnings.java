package dev.nline.internal.look;

import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.classes.Unseen;
import dev.nline.internal.settings.Overrides;
import dev.nline.internal.task.JobClasses;
import dev.nline.internal.task.OwnClasses;
import dev.nline.internal.task.PairSamples;
import dev.nline.internal.task.TaskNote;
import dev.nline.internal.unseen.CheckCopies;
import dev.nline.internal.watch.JobRecord;
import dev.nline.text.Printable;
import java.io.IOException;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/** The table of all rules. */
public final class Warnings {
  /** What {@code Object.toString} gives: a class's name, and a hash. */
  private static final Pattern DEFAULT_TEXT =
      Pattern.compile(
          "(\\[*+\\p{javaJavaIdentifierStart}[\\p{javaJavaIdentifierPart}.]*+;?)@[0-9a-f]{5,8}\\b");

  private interface Rule {
    Stream<Warning> warnings() throws Exception;
  }

  private Warnings() {}

  /**
   * Returns the warnings of one job.
   *
   * @param conf its settings, as its program gave them
   * @param firstRows reads the start of its result
   */
  public static List<Warning> of(
      JobRecord job, Configuration conf, JobCode code, Callable<List<String>> firstRows) {
    ClassRules classes = new ClassRules(code, job, conf);
    DriverRules driver = new DriverRules(code, job, conf);
    StaticRules statics = new StaticRules(code, job, conf);
    List<Warning> rounded = apply(classes::roundedComparison);
    return Stream.<Rule>of(
            classes::neverCalled,
            classes::neverClosed,
            classes::hiddenExceptions,
            classes::offsetAsLineNumber,
            classes::unusedReducer,
            classes::unusedPartitioner,
            rounded::stream,
            statics::fromDriverToTasks,
            statics::fromTasksToDriver,
            statics::fromMappersToReducers,
            driver::lateSettings,
            driver::compressedInput,
            () -> missingToString(firstRows.call(), conf.getClassLoader()),
            () ->
                trials(job, conf, code).stream()
                    .filter(tried -> rounded.isEmpty() || tried.kind() != Warning.Kind.COMPARETO))
        .flatMap(rule -> apply(rule).stream())
        .toList();
  }

  /**
   * A rule may fail, as on a class that cannot be loaded. That must not hide the warnings of the
   * others.
   */
  private static List<Warning> apply(Rule rule) {
    try {
      return rule.warnings().toList();
    } catch (Exception | LinkageError | VirtualMachineError cannotBeApplied) {
      return List.of();
    }
  }

  /**
   * Several jobs may share their settings. So this is a mistake only if no job of the program has a
   * use for N.
   */
  public static Optional<Warning> ofUnusedN(JobRecord job, Configuration conf, JobCode code) {
    return apply(new DriverRules(code, job, conf)::unusedN).stream().findFirst();
  }

  private static List<Warning> trials(JobRecord job, Configuration conf, JobCode code)
      throws IOException {
    List<PairSamples> samples =
        job.done().stream().map(TaskNote::samples).filter(task -> !task.keys().isEmpty()).toList();
    if (samples.isEmpty()) {
      return List.of();
    }
    ReloadableClasses classes = CheckCopies.of(conf.getClassLoader(), code::isOwn);
    try (Unseen unused = new Unseen();
        URLClassLoader copies = classes.reload(List.of());
        URLClassLoader others = classes.reload(List.of())) {
      JobConf own = new JobConf(conf);
      own.setClassLoader(copies);
      return new WritableTrials(code, own, others, samples).run().toList();
    }
  }

  /**
   * The rows show this for certain. A job's declared output classes often differ from what it
   * writes.
   */
  private static Stream<Warning> missingToString(List<String> rows, ClassLoader loader) {
    return rows.stream()
        .filter(row -> row.contains("@"))
        .flatMap(row -> DEFAULT_TEXT.matcher(row).results())
        .map(match -> match.group(1))
        .distinct()
        .flatMap(name -> JobClasses.uninitialized(name, loader).stream())
        .filter(type -> Overrides.isInherited(type, Object.class, "toString"))
        .map(
            type ->
                new Warning(
                    Warning.Kind.TOSTRING,
                    "the result has %s@ and a hash in place of data, since that class has no toString"
                        .formatted(Printable.escape(type.getName())),
                    OwnClasses.isOwn(type.getName()) && !type.isArray()
                        ? "Give %s a toString() that returns the text of its fields"
                            .formatted(Warning.nameOf(type))
                        : "Join its items into a Text, and write that"));
  }
}
