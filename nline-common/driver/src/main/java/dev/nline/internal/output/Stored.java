package dev.nline.internal.output;

import java.util.Optional;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * What a run finds in and beside its OUTPUT.
 *
 * @param output the files in OUTPUT; nothing if there is no such folder
 * @param published the record of the result in OUTPUT, if its job keeps work
 * @param staged the work of a run that did not get as far as publishing
 */
record Stored(Optional<ResultFiles> output, Optional<Work> published, Optional<Work> staged) {
  boolean hasResult() {
    return output.filter(files -> !files.written().isEmpty()).isPresent();
  }

  /** Says whether the result is known to lack splits. That it has no marker proves nothing. */
  boolean hasPartialResult() {
    return published.filter(Work::lacksSplits).isPresent()
        && !output.orElseThrow().written().containsKey(FileOutputCommitter.SUCCEEDED_FILE_NAME);
  }

  /** Returns it as it will be once the user has moved their own files out. */
  Stored withNoOtherFiles() {
    return new Stored(
        output.map(
            files ->
                new ResultFiles(
                    files.written(), files.hidden(), Optional.empty(), Optional.empty())),
        published,
        staged);
  }
}
