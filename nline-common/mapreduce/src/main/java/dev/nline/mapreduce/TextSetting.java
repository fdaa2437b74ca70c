package dev.nline.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import org.apache.hadoop.mapreduce.JobContext;

/**
 * A job setting that may hold any text. A plain one cannot: Hadoop expands <code>${...}</code> in
 * it, and fails on most control characters.
 *
 * @param key the setting's name
 */
public record TextSetting(String key) {
  /** Stores the text, for the job's tasks to read. */
  public void set(JobContext job, String text) {
    job.getConfiguration().set(key, URLEncoder.encode(text, UTF_8));
  }

  /** Returns the text, if any was stored. */
  public Optional<String> get(JobContext job) {
    return Optional.ofNullable(job.getConfiguration().get(key))
        .map(stored -> URLDecoder.decode(stored, UTF_8));
  }
}
