package dev.nline.bench;

import dev.nline.bench.peers.DuckDb;
import dev.nline.bench.peers.PlainRead;
import dev.nline.bench.peers.PlainWordCount;
import dev.nline.bench.peers.StockHadoop;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * One way to do a job: a command line.
 *
 * @param javaOptions what the kit's launcher gets as JAVA_OPTS
 * @param isSlow whether it takes long, and so is run only once
 */
record Contender(String name, List<String> command, String javaOptions, boolean isSlow) {
  static final Path MODULE = Path.of("integration-tests", "benchmarks").toAbsolutePath();
  static final Path OUTPUT = MODULE.resolve("target/output");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** The job may be two words, as a recipe is. */
  static Contender kit(String name, String job, Path input, String... options) {
    return launcher(name, Path.of("."), job, List.of(input), options);
  }

  static Contender kit(String name, String job, List<Path> inputs) {
    return launcher(name, Path.of("."), job, inputs);
  }

  static Contender launcher(
      String name, Path checkout, String job, List<Path> inputs, String... options) {
    List<String> command = new ArrayList<>(List.of(checkout.resolve("nline").toString()));
    Collections.addAll(command, job.split(" ", -1));
    inputs.forEach(input -> command.add(input.toString()));
    command.add(OUTPUT.toString());
    Collections.addAll(command, options);
    return new Contender(name, command, "", false);
  }

  /** The kit with none of its launcher's flags, as the peers have none. */
  static Contender bareJar(String name, String job, Path input) {
    String jar = "nline-%1$s/target/nline-%1$s-standalone.jar".formatted(job);
    return new Contender(
        name, List.of(JAVA, "-jar", jar, input.toString(), OUTPUT.toString()), "", false);
  }

  /** The plain word count through {@code nline run}, which compiles it each time. */
  static Contender program(String name, Path input, String... options) {
    Path source =
        MODULE.resolve(
            "src/main/java/" + PlainWordCount.class.getName().replace('.', '/') + ".java");
    return new Contender(name, List.of("./nline", "run"), "", false)
        .with(options)
        .with(source.toString(), input.toString(), OUTPUT.toString());
  }

  /** The same program, compiled beforehand. */
  static Contender hadoopAlone(String name, Path input) throws IOException {
    return java(name, MODULE, PlainWordCount.class.getName(), input, OUTPUT);
  }

  static Contender shell(String name, String filter, Path input) {
    String script = "mkdir \"$2\" && exec " + filter + " <\"$1\" >\"$2/part-0\"";
    return new Contender(
        name, List.of("sh", "-c", script, "sh", input.toString(), OUTPUT.toString()), "", false);
  }

  static Contender stock(String name, String job, Path input, long n, String style)
      throws IOException {

    return java(name, MODULE, StockHadoop.class.getName(), job, input, OUTPUT, n, style);
  }

  static Contender duckDb(String job, Path... inputs) throws IOException {
    return java("DuckDB", MODULE, DuckDb.class.getName(), arguments(job, inputs));
  }

  static Contender rdds(String recipe, Path... inputs) throws IOException {
    return java(
        "Spark's RDDs",
        MODULE.resolve("spark"),
        "dev.nline.bench.spark.RddRecipes",
        arguments(recipe, inputs));
  }

  private static Object[] arguments(String job, Path... inputs) {
    return Stream.concat(Stream.of(job, OUTPUT), Stream.of(inputs)).toArray();
  }

  static Contender spark(String job, Path input) throws IOException {
    return java(
        "Spark", MODULE.resolve("spark"), "dev.nline.bench.spark.SparkPeer", job, input, OUTPUT);
  }

  static Contender plainRead(Path input) throws IOException {
    return java("plain read", MODULE, PlainRead.class.getName(), input);
  }

  Contender with(String... moreArguments) {
    return new Contender(
        name,
        Stream.concat(command.stream(), Stream.of(moreArguments)).toList(),
        javaOptions,
        isSlow);
  }

  Contender named(String other) {
    return new Contender(other, command, javaOptions, isSlow);
  }

  Contender slow() {
    return new Contender(name, command, javaOptions, true);
  }

  Contender inHeap(String size) {
    return new Contender(name, command, "-Xmx" + size, isSlow);
  }

  private static Contender java(String name, Path module, String mainClass, Object... args)
      throws IOException {
    String classpath =
        module.resolve("target/classes")
            + File.pathSeparator
            + Files.readString(module.resolve("target/classpath.txt")).strip();
    List<String> command = new ArrayList<>();
    command.add(JAVA);
    // What spark-submit passes; it costs the others nothing.
    Stream.of(
            "java.lang",
            "java.lang.invoke",
            "java.nio",
            "java.util",
            "sun.nio.ch",
            "sun.util.calendar")
        .forEach(inside -> command.add("--add-opens=java.base/" + inside + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", classpath, mainClass));
    Stream.of(args).forEach(arg -> command.add(arg.toString()));
    return new Contender(name, command, "", false);
  }
}
