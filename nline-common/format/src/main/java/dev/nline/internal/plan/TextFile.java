package dev.nline.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.nline.input.InputException;
import dev.nline.input.InputSettings;
import dev.nline.internal.decode.Compression;
import dev.nline.internal.decode.DecodedText;
import dev.nline.internal.decode.NotTextException;
import dev.nline.internal.decode.UndecodableException;
import dev.nline.internal.files.InputFile;
import dev.nline.internal.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * An input file, and how to turn it into text.
 *
 * @param codec the class of the job's own codec for it, if the job has one
 */
public record TextFile(InputFile file, @Nullable String codec) implements Serializable {
  /** Hadoop's own codecs are not used: they take some cut-off files for whole. */
  static TextFile of(InputFile file, CompressionCodecFactory codecs) {
    CompressionCodec codec = codecs.getCodec(new Path(null, null, "/" + file.baseName()));
    boolean isOwn =
        codec != null
            && !codec.getClass().getPackageName().equals(CompressionCodec.class.getPackageName());
    return new TextFile(file, isOwn ? requireNonNull(codec).getClass().getName() : null);
  }

  boolean isNamedAsCompressed() {
    return codec != null || Compression.bySuffix(file.baseName()).isPresent();
  }

  /** Opens its text from the start. */
  public DecodedText open(Configuration conf, long memory) throws IOException {
    InputStream raw = file.open(conf, 0, file.length());
    try {
      if (Settings.readsBytes(conf)) {
        return DecodedText.openAsBytes(file.baseName(), raw, newCodec(conf), memory);
      }
      return DecodedText.open(
          file.baseName(),
          raw,
          newCodec(conf),
          Settings.encoding(conf),
          conf.get(InputSettings.DELIMITER, "").contains("\0"),
          memory);
    } catch (IOException e) {
      raw.close();
      if (e instanceof NotTextException) {
        throw InputException.at(file.name(), 1, String.valueOf(e.getMessage()));
      }
      throw e;
    }
  }

  /** Opens its text if that is the file's own bytes, which can be read from any offset. */
  Optional<DecodedText> openIfRaw(Configuration conf) throws IOException {
    try {
      DecodedText text = open(conf, ThreadWorkers.memoryPerDecoder());
      if (text.isRaw()) {
        return Optional.of(text);
      }
      text.close();
    } catch (UndecodableException compressed) {
      // Whoever decodes the file will say what is wrong with it.
    }
    return Optional.empty();
  }

  InputException refused(UndecodableException e) {
    return InputException.in(file.name(), String.valueOf(e.getMessage()));
  }

  private @Nullable CompressionCodec newCodec(Configuration conf) throws IOException {
    try {
      return codec == null
          ? null
          : (CompressionCodec) ReflectionUtils.newInstance(conf.getClassByName(codec), conf);
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }
}
