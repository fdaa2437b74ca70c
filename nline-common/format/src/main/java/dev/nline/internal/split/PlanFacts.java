package dev.nline.internal.split;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the planner found out, for the summary and the report.
 *
 * @param files the files, in input order
 * @param linesPerSplit N
 * @param autoReason why {@code auto} chose this N; null if N was given
 * @param countedOnCluster whether a job counted the lines, not this process
 */
public record PlanFacts(
    List<PlannedFile> files,
    long linesPerSplit,
    @Nullable String autoReason,
    boolean countedOnCluster) {}
