package dev.nline.run;

import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** Sets up one of the later jobs of a chain. Its input is the output of the job before it. */
@FunctionalInterface
public interface JobStep {
  /** Sets the mapper, the reducer and the output types. The paths are set already. */
  void define(Job job) throws IOException;
}
