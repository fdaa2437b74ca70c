package dev.nline.internal.compile;

import dev.nline.internal.files.RunException;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.util.VersionInfo;

/** A program that Maven fetches: one of Hadoop's own tools, or any jar by its coordinates. */
public record FetchedProgram(Dependency coordinates) {
  private static final Map<String, String> TOOLS =
      Map.of("streaming", "hadoop-streaming", "examples", "hadoop-mapreduce-examples");

  /** Takes a PROGRAM that is no file or folder. */
  public static Optional<FetchedProgram> named(String word) {
    return Optional.ofNullable(TOOLS.get(word))
        .map(artifact -> new Dependency(Dependency.HADOOP, artifact, VersionInfo.getVersion(), ""))
        .or(() -> Dependency.parse(word))
        .map(FetchedProgram::new);
  }

  /** Returns its own jar, and then those of its libraries. */
  public List<File> fetch(Maven maven) throws IOException, InterruptedException {
    List<File> jars = maven.fetchAny(List.of(coordinates), missing -> {});
    if (jars.isEmpty()) {
      throw new RunException(
          "Maven cannot fetch %s\n%s\nIf you have a copy, give its path, as in: nline run DIR/%s-%s.jar ARGUMENT...%s"
              .formatted(
                  coordinates,
                  maven.firstError(),
                  coordinates.artifact(),
                  coordinates.version(),
                  coordinates.group().equals(Dependency.HADOOP)
                      ? "\nA download of Hadoop has its tools under share/hadoop"
                      : ""));
    }
    return jars;
  }
}
