package dev.nline.internal.output;

import dev.nline.internal.files.RunException;

/**
 * A task that has failed for good, in a job that went on without it.
 *
 * @param number the number of its split, or of the reducer
 * @param error what the user is told
 * @param millis how long its last attempt took
 */
public record LostTask(boolean isMap, int number, RunException error, int tries, long millis) {}
