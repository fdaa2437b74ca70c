package dev.nline.internal.run;

import dev.nline.internal.split.Plan;
import dev.nline.internal.task.TaskNote;
import dev.nline.run.Outcome;
import java.util.List;

/**
 * What a run did that published a result.
 *
 * @param outcome what the job's author is told
 * @param plan how the input was cut
 * @param reducerRows how many rows each reducer wrote, where that is known
 * @param keptSplits how many splits an earlier run had finished
 * @param failures the splits that failed in a run that kept going
 */
public record RunResult(
    Outcome outcome, Plan plan, List<Long> reducerRows, int keptSplits, List<TaskNote> failures) {}
