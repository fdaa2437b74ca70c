package dev.nline.internal.command;

import dev.nline.internal.files.RunException;
import dev.nline.internal.files.Storage;
import dev.nline.internal.job.WrongUsageException;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.GenericOptionsParser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Hadoop's generic options. Hadoop looks for them only before all other arguments, so they are
 * picked out here, wherever they stand, and then handed to it.
 */
final class HadoopOptions {
  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "Set any Hadoop setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "-conf", paramLabel = "FILE", description = "Read settings from a file.")
  private List<String> settingFiles = new ArrayList<>();

  @Option(names = "-fs", paramLabel = "URI", description = "The default file system.")
  private @Nullable String fileSystem;

  @Option(names = "-jt", paramLabel = "HOST:PORT", description = "The resource manager.")
  private @Nullable String resourceManager;

  @Option(names = "-files", paramLabel = "A,B", description = "Files to send to the tasks.")
  private @Nullable String files;

  @Option(names = "-libjars", paramLabel = "A,B", description = "Jars for the tasks' class path.")
  private @Nullable String jars;

  @Option(names = "-archives", paramLabel = "A,B", description = "Archives to unpack for tasks.")
  private @Nullable String archives;

  void applyTo(Configuration conf) throws IOException {
    for (String file : settingFiles) {
      if (!new File(file).isFile()) { // Hadoop would go on without it
        throw RunException.about(file, "no such file, for -conf");
      }
      conf.addResource(new File(file).toURI().toURL());
    }
    pass(conf, "-fs", fileSystem);
    pass(conf, "-jt", resourceManager);
    settings.forEach((key, value) -> conf.set(key, value, "from command line"));

    pass(conf, "-libjars", jars);
    send(conf, "tmpjars", jars == null ? null : conf.get("tmpjars"));
    send(conf, "tmpfiles", files);
    send(conf, "tmparchives", archives);
  }

  /**
   * Hadoop's own parser writes these lists unescaped, and then fails on a space in a folder's name.
   */
  private static void send(Configuration conf, String setting, @Nullable String list)
      throws IOException {
    if (list == null) {
      return;
    }
    List<String> uris = new ArrayList<>();
    for (String typed : list.split(",", -1)) {
      int hash = new File(typed).exists() ? -1 : typed.lastIndexOf('#');
      String name = hash < 0 ? typed : typed.substring(0, hash);
      Path path =
          name.matches("\\w+:/.*") ? Storage.parse(name, conf) : Storage.local(new File(name));
      if (!Storage.of(path, conf).exists(path)) {
        throw RunException.about(name, "no such file, to send to the tasks");
      }
      uris.add(path.toUri() + (hash < 0 ? "" : typed.substring(hash)));
    }
    conf.set(setting, String.join(",", uris), "from command line");
  }

  private static void pass(Configuration conf, String option, @Nullable String value)
      throws IOException {
    if (value != null
        && !new GenericOptionsParser(conf, new String[] {option, value}).isParseSuccessful()) {
      throw new WrongUsageException("Hadoop cannot read " + option + " " + value);
    }
  }
}
