package dev.nline.input;

import dev.nline.decode.DecodedText;
import dev.nline.decode.NotTextException;
import dev.nline.decode.UndecodableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.input.TeeInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.Progressable;

/** Counts a file's lines from start to end, and on the way decodes it to scratch if it must. */
record CountFile(InputFile file, LineRules rules, long stride, Scratch scratch)
    implements PlanTask<CountedText> {

  /** Opens a file's text from its start. */
  static DecodedText open(InputFile file, Configuration conf) throws IOException {
    InputStream raw = file.open(conf, 0, file.length());
    try {
      return DecodedText.open(file.path().getName(), raw, InputSettings.encoding(conf));
    } catch (IOException e) {
      raw.close();
      if (e instanceof NotTextException) {
        throw InputException.at(file.name(), 1, String.valueOf(e.getMessage()));
      }
      throw e instanceof UndecodableException why ? undecodable(file, why) : e;
    }
  }

  @Override
  public CountedText run(Configuration conf, Progressable progress) throws IOException {
    try (DecodedText text = open(file, conf)) {
      String encoding = text.encoding().name();
      if (text.isRaw()) {
        LineRules fitted = rules.forAbout(file.length());
        return new CountedText(file, encoding, count(text.stream(), fitted, progress));
      }
      // The name is new for each attempt, so a retry never meets a half-written copy.
      Path copy = scratch.resolve(conf, Scratch.uniqueName("text-"));
      FileSystem fs = Storage.of(copy, conf);
      Tally tally;
      try (OutputStream out = fs.create(copy, false)) {
        tally = count(new TeeInputStream(text.stream(), out), rules, progress);
      }
      return new CountedText(InputFile.of(file.name(), fs.getFileStatus(copy)), encoding, tally);
    } catch (UndecodableException e) {
      throw undecodable(file, e);
    }
  }

  @Override
  public long offset() {
    return 0;
  }

  @Override
  public long bytes() {
    return file.length();
  }

  private Tally count(InputStream in, LineRules fitted, Progressable progress) throws IOException {
    return Tally.count(fitted.measuring(in, 0), fitted, Long.MAX_VALUE, stride, progress);
  }

  private static InputException undecodable(InputFile file, UndecodableException e) {
    return InputException.in(file.name(), String.valueOf(e.getMessage()));
  }
}
