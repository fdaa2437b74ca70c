package dev.nline.internal.watch;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.input.Internals;
import dev.nline.input.PlainJobs;
import java.io.File;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopInternalsTest {
  @Test
  void hadoopFindsItsFrameworksThroughOneField() {
    Internals.requireField("WatchingClient", Cluster.class, "frameworkLoader", Iterable.class);
  }

  @Test
  void aMapperHasItsThreeSteps() {
    Internals.requireMethods("SkippingLoop", Mapper.class, "setup", "map", "cleanup");
  }

  @Test
  void aSubmissionMakesItsCallsInTheOrderThatIsReliedOn(@TempDir java.nio.file.Path folder)
      throws Exception {
    Job job = PlainJobs.newJob(folder);
    FileInputFormat.addInputPath(
        job, new Path(Files.writeString(folder.resolve("in"), "a\n").toUri()));
    Cluster cluster = new Cluster(job.getConfiguration());
    ClientProtocol real = new LocalJobRunner(job.getConfiguration());
    List<String> calls = new CopyOnWriteArrayList<>();
    Object noting =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {ClientProtocol.class},
            (proxy, method, args) -> {
              calls.add(method.getName() + " after " + filesOfSubmission(folder));
              return method.invoke(real, args);
            });
    FieldUtils.writeField(cluster, "client", noting, true);
    FieldUtils.writeField(job, "cluster", cluster, true);

    PlainJobs.run(job);

    assertThat(calls)
        .as(
            "WatchingClient changes a job at getSystemDir, and reads its splits at getQueueAdmins, before job.xml is written")
        .startsWith("getSystemDir after []")
        .containsSubsequence(
            "getQueueAdmins after [job.split]", "submitJob after [job.split, job.xml]");
  }

  private static List<String> filesOfSubmission(java.nio.file.Path folder) {
    return Stream.of(
            requireNonNullElse(folder.resolve("staging").toFile().listFiles(), new File[0]))
        .flatMap(
            user ->
                Stream.of(requireNonNullElse(new File(user, ".staging").listFiles(), new File[0])))
        .flatMap(
            job -> Stream.of("job.split", "job.xml").filter(name -> new File(job, name).exists()))
        .toList();
  }
}
