package dev.nline.internal.local;

import static java.util.Objects.requireNonNullElse;

import dev.nline.internal.classes.ReloadableClasses;
import dev.nline.internal.disk.SentCopies;
import dev.nline.internal.disk.SharedLink;
import dev.nline.internal.files.Storage;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.jspecify.annotations.Nullable;

/**
 * Gives local tasks the job's distributed cache as YARN does: each file under its name in the
 * working folder, and its jars on the class path. Closing it removes the links again.
 */
public final class SideFiles implements Closeable {
  private final JobConf conf;
  private final File folder;
  private final List<SharedLink> links = new ArrayList<>();
  private final Map<String, File> copies = new HashMap<>();
  private @Nullable URLClassLoader loader;

  /** Takes a private folder for the copies. */
  public SideFiles(JobConf conf, File folder) {
    this.conf = conf;
    this.folder = folder;
  }

  /** Copies and links the files, and tells the settings where they are. */
  public void localize() throws IOException {
    JobContext job = new JobContextImpl(conf, null);
    Path[] classPath =
        Stream.of(job.getFileClassPaths(), job.getArchiveClassPaths())
            .filter(Objects::nonNull)
            .flatMap(Stream::of)
            .toArray(Path[]::new);
    localize(job.getCacheFiles(), false, MRJobConfig.CACHE_LOCALFILES);
    localize(job.getCacheArchives(), true, MRJobConfig.CACHE_LOCALARCHIVES);
    List<URL> jars = new ArrayList<>();
    for (Path entry : classPath) {
      // The jars of -libjars lie in the job's folder, which is on this machine.
      jars.add(copies.getOrDefault(entry.toUri().getPath(), Storage.asFile(entry)).toURI().toURL());
    }
    if (!jars.isEmpty()) {
      loader =
          ReloadableClasses.of(conf)
              .map(own -> own.reload(jars))
              .orElseGet(() -> new URLClassLoader(jars.toArray(URL[]::new), conf.getClassLoader()));
      conf.setClassLoader(loader);
    }
  }

  @Override
  public void close() throws IOException {
    for (SharedLink link : links) {
      link.close();
    }
    if (loader != null) {
      loader.close();
    }
  }

  private void localize(URI @Nullable [] sources, boolean unpacks, String setting)
      throws IOException {
    List<String> local = new ArrayList<>();
    for (URI source : requireNonNullElse(sources, new URI[0])) {
      Path path = SentCopies.sourceOf(source);
      if (!path.getName().equals("*")) {
        File copy =
            SentCopies.fetch(path, unpacks, new File(folder, "cache-" + copies.size()), conf);
        copies.put(source.getPath(), copy);
        local.add(Storage.local(copy).toUri().getPath()); // with no scheme, as on YARN
        links.add(new SharedLink(SentCopies.linkFor(source, conf).toPath(), copy.toPath()));
        links.get(links.size() - 1).open();
      }
    }
    if (!local.isEmpty()) {
      conf.setStrings(setting, local.toArray(String[]::new));
    }
  }
}
