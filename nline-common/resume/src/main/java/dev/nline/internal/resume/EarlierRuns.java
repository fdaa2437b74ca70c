package dev.nline.internal.resume;

import dev.nline.internal.output.ResultFiles;
import dev.nline.internal.output.UsersFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/**
 * What a run finds in and beside its OUTPUT.
 *
 * @param output the files in OUTPUT; nothing if there is no such folder
 * @param usersFile the first of them that is the user's, if there is one
 * @param published the result in OUTPUT, if its job keeps work
 * @param staged the work of a run that did not get as far as publishing
 */
record EarlierRuns(
    Optional<ResultFiles> output,
    Optional<UsersFile> usersFile,
    Optional<KeptWork> published,
    Optional<KeptWork> staged) {
  boolean hasResult() {
    return output.filter(files -> !files.written().isEmpty()).isPresent();
  }

  /** Says whether the result is known to lack splits. That it has no marker proves nothing. */
  boolean hasPartialResult() {
    return published.filter(KeptWork::lacksSplits).isPresent()
        && !output.orElseThrow().written().containsKey(FileOutputCommitter.SUCCEEDED_FILE_NAME);
  }

  List<KeptWork> allWork() {
    return Stream.concat(staged.stream(), published.stream()).toList();
  }

  /** Returns it as it will be once the user has moved their own files out. */
  EarlierRuns withNoUsersFile() {
    return new EarlierRuns(output, Optional.empty(), published, staged);
  }
}
