package dev.nline.internal.run;

import dev.nline.internal.split.Plan;
import dev.nline.internal.task.TaskNote;
import dev.nline.run.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * What a run did that published a result.
 *
 * @param outcome what the job's author is told
 * @param hasAllCounters false if the cluster had lost them, and only the numbers of records are
 *     known
 * @param plan how the input was cut
 * @param reducerRows how many rows each reducer wrote, where that is known
 * @param reusedSplits how many splits an earlier run had finished for it
 * @param droppedSplits how many others that run had finished
 * @param failures the tasks that failed in a run that kept going
 * @param howToGoOn how to run only those, if that can be done
 */
public record RunResult(
    Outcome outcome,
    boolean hasAllCounters,
    Plan plan,
    List<Long> reducerRows,
    int reusedSplits,
    int droppedSplits,
    List<TaskNote> failures,
    Optional<String> howToGoOn) {}
