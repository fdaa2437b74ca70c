package dev.nline.internal.output;

/**
 * The run that is about to start.
 *
 * @param fingerprint its settings and, once it is planned, its splits
 * @param isPlanned whether it is; until then, only what needs no input is decided
 * @param hashesText whether its keys come from the text itself, and not from sizes and times
 * @param seesOffsets whether its mapper can be given byte offsets
 * @param seesSplitNumber whether its mapper may know its split's number
 * @param cutsHeaders whether only the first split keeps its header in its part file
 * @param skipsBadLines whether lines may be set aside
 */
record Wanted(
    Fingerprint fingerprint,
    boolean isPlanned,
    boolean hashesText,
    boolean seesOffsets,
    boolean seesSplitNumber,
    boolean cutsHeaders,
    boolean skipsBadLines) {
  static Wanted unplanned(Fingerprint settings) {
    return new Wanted(settings, false, false, true, true, false, false);
  }
}
