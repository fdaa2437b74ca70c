package dev.nline.internal.cluster;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.AuxiliaryLocalPathHandler;

/** Finds a file in the local folders of one node manager. The shuffle server only reads. */
record NodeFolders(Configuration conf) implements AuxiliaryLocalPathHandler {
  @Override
  public Path getLocalPathForRead(String name) throws IOException {
    return getAllLocalPathsForRead(name).stream()
        .findFirst()
        .orElseThrow(() -> new FileNotFoundException(name));
  }

  @Override
  public List<Path> getAllLocalPathsForRead(String name) {
    return Stream.of(conf.getTrimmedStrings(YarnConfiguration.NM_LOCAL_DIRS))
        .map(folder -> new File(folder, name))
        .filter(File::exists)
        .map(file -> new Path(file.getPath()))
        .toList();
  }

  @Override
  public Path getLocalPathForWrite(String name) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getLocalPathForWrite(String name, long size) {
    throw new UnsupportedOperationException();
  }
}
