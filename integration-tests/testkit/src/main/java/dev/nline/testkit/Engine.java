package dev.nline.testkit;

/** Where a test's job runs. */
public enum Engine {
  /** Hadoop's local runner, in the test's own JVM. */
  LOCAL,
  /** Real containers on MiniYARN, with the files on MiniDFS. */
  CLUSTER
}
