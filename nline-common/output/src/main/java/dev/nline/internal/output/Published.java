package dev.nline.internal.output;

import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A result that is in OUTPUT now, and what its summary should say of earlier runs.
 *
 * @param facts what was taken over from them, by label
 * @param warnings what the user should know about that, by label
 * @param howToGoOn how to run only the splits that the result lacks, if that can be done
 */
public record Published(
    Path folder,
    Map<String, String> facts,
    Map<String, String> warnings,
    Optional<String> howToGoOn) {}
