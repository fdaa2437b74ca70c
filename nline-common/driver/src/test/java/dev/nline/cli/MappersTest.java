package dev.nline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.ExactNLineInputFormat;
import dev.nline.input.InputSettings;
import dev.nline.input.Line;
import dev.nline.mapreduce.BatchMapper;
import dev.nline.mapreduce.LineMapper;
import dev.nline.run.JobStep;
import dev.nline.student.Ordinary;
import dev.nline.text.BadLineException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.MultipleInputs;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.junit.jupiter.api.Test;

/** What the driver says of the common mappers' failures, and jobs with several inputs. */
class MappersTest extends CommandFixture {
  static final class Joins extends BatchMapper<LongWritable, Text> {
    private final List<List<Line>> kept = new ArrayList<>();

    @Override
    protected void map(List<Line> lines, Context context) {
      if (lines.toString().contains("bad")) {
        throw new BadLineException("no good");
      }
      kept.add(lines);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (List<Line> lines : kept) {
        context.write(new LongWritable(lines.get(0).number()), new Text(lines.toString()));
      }
    }
  }

  static final class Keeps extends LineMapper<LongWritable, Text> {
    private final List<Line> kept = new ArrayList<>();

    @Override
    protected void map(Line line, Context context) {
      kept.add(line);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new LongWritable(), new Text(kept.toString()));
    }
  }

  static final class Places extends LineMapper<LongWritable, Text> {
    @Override
    protected void map(Line line, Context context) throws IOException, InterruptedException {
      context.write(new LongWritable(line.position()), new Text(line.file() + ":" + line.number()));
    }
  }

  @Test
  void aBatchIsRefusedWholeAndHasALimit() throws IOException {
    write("in", "a\nb\nc\nbad\n");
    EchoJob.Change joins = job -> job.setMapperClass(Joins.class);

    assertThat(run("@in - -n 2", joins)).isOne();
    assertThat(err).contains("in:3-4: no good");

    assertThat(run("@in - -n 2 --bad-lines skip", joins)).isZero();
    assertThat(out).isEqualTo("1\t[a, b]\n");
    assertThat(err).contains("2 bad lines rejected");

    assertThat(run("@in - -D nline.input.batch.max.bytes=200", joins)).isOne();
    assertThat(err).contains("in:1-3: too much for one call", InputSettings.MAX_BATCH_BYTES);
  }

  @Test
  void aLineThatIsKeptThrows() throws IOException {
    write("in", "a\nb\n");

    assertThat(run("@in @out", job -> job.setMapperClass(Keeps.class))).isOne();

    assertThat(err).contains("line.copy()");
  }

  @Test
  void eachOfSeveralInputsGetsItsOwnMapperAndItsOwnFiles() throws IOException {
    write("a", "x\nbad\n");
    write("b", "y\nz\n");

    assertThat(
            run(
                "@a @b @out -n 1 --bad-lines skip",
                job -> {
                  Path[] inputs = FileInputFormat.getInputPaths(job);
                  MultipleInputs.addInputPath(
                      job, inputs[0], ExactNLineInputFormat.class, EchoJob.EchoMapper.class);
                  MultipleInputs.addInputPath(
                      job, inputs[1], ExactNLineInputFormat.class, Places.class);
                  job.setNumReduceTasks(0);
                }))
        .as(err)
        .isZero();

    assertThat(parts("out")).isEqualTo("1\tx\n1\tb:1\n2\tb:2\n");
    assertThat(read("out/_rejected/split-00001")).startsWith("a:2");
  }

  @Test
  void aPathThatTheJobAddsIsRead() throws IOException {
    write("a", "x\n");
    write("b", "y\n");

    assertThat(
            run(
                "@a - --numbering continuous",
                job -> FileInputFormat.addInputPath(job, new Path(folder + "/b"))))
        .isZero();

    assertThat(out).isEqualTo("1\tx\n2\ty\n");
  }

  @Test
  void aJobKeepsAnInputFormatOfItsOwn() throws IOException {
    write("in", "a\nb\n");

    assertThat(
            run(
                "@in - -n 1",
                job -> {
                  job.setInputFormatClass(TextInputFormat.class);
                  job.setMapperClass(Mapper.class);
                }))
        .isZero();

    assertThat(out).isEqualTo("0\ta\n2\tb\n");
    assertThat(err).contains("2 records", "1 split by the job's own input format");
  }

  @Test
  void onlyAutoPacksAndOnlyForAJobThatAllowsIt() throws IOException {
    write("in/a", "head\nx\ny\n");
    write("in/b", "head\nz\n");
    String packing =
        " --skip-lines 1 --numbering continuous -D " + InputSettings.PACK_FILES + "=true";

    assertThat(run("@in -" + packing, job -> job.setMapperClass(Places.class))).isZero();
    assertThat(out).isEqualTo("1\tin/a:2\n2\tin/a:3\n3\tin/b:2\n");
    assertThat(err).contains("1 split (auto: small files are packed together)");

    assertThat(run("@in --plan --report @r.html" + packing)).isZero();
    assertThat(out).containsPattern("0 +2 +2 +5 +4 +- +in/a\n +0 +2 +1 +5 +2 +- +in/b\n");
    assertThat(read("r.html")).contains("split 0: 2 lines", "split 0: 1 line");

    assertThat(run("@in - -n 9" + packing)).isZero();
    assertThat(err).contains("2 splits");
    assertThat(run("@in -")).isZero();
    assertThat(err).contains("2 splits");
  }

  @Test
  void aChainReportsItsFirstInputAndItsLastOutput() throws IOException {
    write("in", "head\nb\nbad\na\n");
    EchoJob chain =
        new EchoJob(job -> {}) {
          @Override
          protected List<JobStep> nextJobs() {
            return List.of(Ordinary::countLines);
          }
        };

    assertThat(
            run(
                "@in @out --skip-lines 1 --bad-lines skip -n 1",
                chain,
                OutputStream.nullOutputStream()))
        .as(err)
        .isZero();
    assertThat(parts("out")).isEqualTo("1\tb\t1\n3\ta\t1\n");
    assertThat(read("out/_rejected/split-00001")).startsWith("in:3");
    assertThat(err).contains("3 lines in in", "1 bad line rejected", "out: 2 rows");
  }
}
