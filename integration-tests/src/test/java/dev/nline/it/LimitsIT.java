package dev.nline.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large and endless input in a small heap, and a run that is cut short. */
class LimitsIT {
  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void openShell(@TempDir Path home) throws IOException {
    shell = new Shell(folder, home);
  }

  private String job(String name, String heap) {
    Path jar =
        Samples.CHECKOUT.resolve("nline-%1$s/target/nline-%1$s-standalone.jar".formatted(name));
    shell.environment.put("JAR", jar.toString());
    return "exec java " + heap + " -Djava.io.tmpdir=\"$TMPDIR\" -jar \"$JAR\" ";
  }

  private void writeLines(String name, IntStream numbers) throws IOException {
    try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
      for (var each = numbers.iterator(); each.hasNext(); ) {
        out.write(each.nextInt() + "\n");
      }
    }
  }

  @Test
  void anEndlessLineIsRefusedInASmallHeap() throws Exception {
    try (RandomAccessFile sparse = new RandomAccessFile(folder.resolve("in").toFile(), "rw")) {
      sparse.writeBytes("first\nsecond ");
      sparse.setLength(20L << 30);
    }
    assertThat(shell.run(job("wordcount", "-Xmx512m") + "in out").refused())
        .contains("in:2: a line of more than 134,217,728 bytes: \"second \\x00");
  }

  @Test
  void aLineOfOneHundredMegabytesIsCounted() throws Exception {
    Files.writeString(folder.resolve("in"), "long line ".repeat(10_000_000));
    assertThat(shell.run(job("wordcount", "-Xmx512m") + "in out").succeeded())
        .contains("long  10000000");
  }

  @Test
  void naturalWordsNeedNoMoreMemoryThanOtherLines() throws Exception {
    Files.writeString(folder.resolve("in"), "a b, ".repeat(6_000_000));

    assertThat(shell.run(job("wordcount", "-Xmx160m") + "in out --words natural").succeeded())
        .contains("b  6000000");
  }

  @Test
  void aZstdWindowMustFitTheHeap() throws Exception {
    try (ZstdOutputStream out =
        new ZstdOutputStream(Files.newOutputStream(folder.resolve("in.zst"))).setLong(27)) {
      out.write(Samples.numbers(1, 19, "\n"));
      out.flush();
    }

    assertThat(shell.run(job("parity", "-Xmx64m") + "in.zst out").refused())
        .contains("in.zst: its compression window", "-Xmx");
    assertThat(shell.run(job("parity", "-Xmx400m") + "in.zst out").succeeded())
        .contains("odd   100");
  }

  @Test
  void manySplitsTimesManyReducersFitASmallHeap() throws Exception {
    writeLines("in", IntStream.range(0, 3_000_000));

    assertThat(
            shell.run(job("wordcount", "-Xmx64m") + "in out -n 2000 --reducers 1000").succeeded())
        .contains("3,000,000 distinct words");
  }

  @Test
  void tooManyTasksForTheHeapEndInAMessage() throws Exception {
    Files.writeString(folder.resolve("in"), ("x".repeat(4_000_000) + "\n").repeat(40));

    assertThat(shell.run(job("wordcount", "-Xmx48m") + "in out -n 1 --jobs 40").refused())
        .contains("out of memory");
  }

  @Test
  void aLineThatDoesNotFitTheHeapIsNamed() throws Exception {
    Files.writeString(folder.resolve("in"), "a\n" + "x".repeat(60_000_000));

    assertThat(shell.run(job("wordcount", "-Xmx48m") + "in out").refused())
        .contains("in:2: out of memory");
  }

  @Test
  void aProgramThatThrowsAfterItsJobFailsThoughAThreadLivesOn() throws Exception {
    Files.writeString(folder.resolve("in"), "1\n");
    Files.writeString(
        folder.resolve("Main.java"),
        """
        class Main {
          public static void main(String[] args) {
            java.util.concurrent.Executors.newFixedThreadPool(1).execute(() -> {});
            new dev.nline.parity.ParityJob().runAndExit(args);
            throw new IllegalStateException("the next step");
          }
        }
        """);
    String jar =
        "'" + Samples.CHECKOUT.resolve("nline-parity/target/nline-parity-standalone.jar") + "'";

    Shell.Ended ended =
        shell.run(
            "javac -proc:none -cp " + jar + " Main.java && java -cp .:" + jar + " Main in out");

    assertThat(ended.output()).contains("parity: done", "the next step");
    assertThat(ended.status()).isOne();
  }

  @Test
  void aStalledReaderDoesNotHoldUpSigtermAndOneThatHasGoneIsNoFailure() throws Exception {
    writeLines("in", IntStream.range(0, 200_000));
    String rows = job("wordcount", "") + "in -";
    Process process =
        shell.start(
            "mkfifo rows; (head -c 1 >first; exec sleep 600) <rows & echo $! >reader; "
                + rows
                + " >rows");
    Shell.await(() -> !process.isAlive() || folder.resolve("first").toFile().length() > 0);

    process.destroy();

    assertThat(shell.finish(process).output()).endsWith("wordcount: interrupted\n");
    assertThat(shell.temp).isEmptyDirectory();
    assertThat(
            shell
                .run(
                    "kill $(cat reader); { ("
                        + rows
                        + " 2>/dev/null); echo $? >status; } | head -n 1; cat status")
                .succeeded())
        .isEqualTo("0\t1\n0\n");
  }

  @Test
  void eightMillionDistinctWordsAreCountedInASmallHeap() throws Exception {
    writeLines("in", IntStream.range(0, 8_000_000));
    assertThat(shell.run(job("wordcount", "-Xmx512m") + "in out").succeeded())
        .contains("8,000,000 words, 8,000,000 distinct words");
  }

  @Test
  void theNThatARefusalNamesFitsTheHeap() throws Exception {
    writeLines("in", IntStream.rangeClosed(1, 100_000));

    String refusal = shell.run(job("parity", "-Xmx40m") + "in out -n 1").refused();
    String n = refusal.replaceAll("(?s).*--lines-per-split (\\d+).*", "$1");

    assertThat(shell.run(job("parity", "-Xmx40m") + "in out -n " + n).succeeded())
        .contains("odd   2500000000");
  }

  @Test
  void manyCoresShareASmallHeap() throws Exception {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(packed)) {
      out.write(Samples.numbers(1, 150_000, "\n"));
    }
    for (int i = 0; i < 64; i++) {
      Files.write(folder.resolve(i + ".bz2"), packed.toByteArray());
    }

    assertThat(
            shell
                .run(job("parity", "-Xmx256m -XX:ActiveProcessorCount=64") + "*.bz2 out")
                .succeeded())
        .contains("9,600,000 lines");
  }

  @Test
  void anInterruptedRunLeavesNothing() throws Exception {
    Files.write(folder.resolve("in.gz"), Samples.gzip(Samples.numbers(1, 3000, "\n")));
    Process process = shell.start(job("parity", "-Xmx3g") + "in.gz out -n 1");
    Shell.await(() -> !process.isAlive() || hasRunATask());

    process.destroy();

    assertThat(shell.finish(process).output()).endsWith("parity: interrupted\n");
    assertThat(folder.toFile().list()).containsExactly("in.gz");
    assertThat(shell.temp).isEmptyDirectory();
  }

  private boolean hasRunATask() {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.anyMatch(file -> file.endsWith("_temporary"));
    } catch (IOException | UncheckedIOException aFileHasJustGone) {
      return false;
    }
  }
}
