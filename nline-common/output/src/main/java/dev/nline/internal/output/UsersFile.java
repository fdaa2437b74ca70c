package dev.nline.internal.output;

import dev.nline.text.Printable;

/** A file in OUTPUT that belongs to the user, and that a run must not replace unasked. */
public record UsersFile(String name, Reason reason) {
  /** How it is known to be the user's. */
  public enum Reason {
    /** No result has a file of this name. */
    UNUSUAL_NAME,
    /** It is named like a part file, but the result's record does not have it. */
    NOT_IN_RECORD,
    /** The job wrote it, and it has another length now. */
    EDITED
  }

  public Refusal refusal() {
    return Refusal.of(
        "holds " + described(),
        reason == Reason.EDITED
            ? "move it elsewhere, and the job writes it anew"
            : "move it elsewhere, or name another folder");
  }

  /** Returns a line to follow another refusal, whose ways out would meet this file next. */
  public String reminder() {
    return "\nTo write there, first move out "
        + described()
        + (reason == Reason.UNUSUAL_NAME
            ? ""
            : ". An overwrite would take it for a part of the result, and delete it");
  }

  private String described() {
    return Printable.escape(name)
        + (reason == Reason.EDITED
            ? ", which was changed after the job wrote it"
            : ", which no job wrote");
  }
}
