package dev.nline.internal.job;

import dev.nline.internal.files.Storage;
import dev.nline.text.Printable;
import java.io.File;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;

/** Names the folders that a run writes to, after a write has failed. */
public final class FullDisk {
  /**
   * Java has no type for a full disk, so it is known by the frame that threw. A task's failure
   * reaches the driver as the text of its stack trace.
   */
  private static final Pattern FAILED_WRITE =
      Pattern.compile(
          "(?m)^\\tat (java\\.base/)?(java\\.io\\.(FileOutputStream|RandomAccessFile)|sun\\.nio\\.ch\\.\\w*FileDispatcherImpl)\\.p?write"
              + "|^(Caused by: )?(java\\.io\\.IOException: )?org\\.apache\\.hadoop\\.\\S*(FSError|DiskErrorException|CapacityExceededException|DSQuotaExceededException):");

  private FullDisk() {}

  /**
   * Returns advice, if a full disk may be the cause of this failure. Takes OUTPUT as it was typed.
   */
  public static Optional<String> advice(Throwable failure, String output, Path scratch) {
    if (!FAILED_WRITE.matcher(ExceptionUtils.getStackTrace(failure)).find()) {
      return Optional.empty();
    }
    return Optional.of(
        "If the disk is full, free some space for %sthe temporary files in %s\nTo move those, add -D hadoop.tmp.dir=DIR"
            .formatted(
                output.equals("-") ? "" : withFreeSpace(output) + " or for ",
                withFreeSpace(Storage.shown(scratch))));
  }

  private static String withFreeSpace(String folder) {
    File existing = folder.matches("\\w\\w+:/.*") ? null : new File(folder).getAbsoluteFile();
    while (existing != null && !existing.exists()) {
      existing = existing.getParentFile();
    }
    return Printable.escape(folder)
        + (existing == null ? "" : " (" + Printable.size(existing.getUsableSpace()) + " free now)");
  }
}
