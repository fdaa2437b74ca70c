package dev.nline.run;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A cluster that is set up for one run, and cannot see the user's files. */
public interface Venue {
  /** Starts the cluster, points {@code conf} at it, and tells {@code cleanup} how to stop it. */
  void open(Configuration conf, Cleanup cleanup) throws IOException, InterruptedException;
}
