package dev.nline.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nline.internal.split.Plan;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchSettingsTest {
  private final Configuration conf = new Configuration(false);

  @Test
  void aProgramGetsItsOwnSettingsBackAndNoDefaults() {
    conf.set(MRJobConfig.MAP_CLASS_ATTR, "my.Mapper");
    conf.set(MRJobConfig.COMBINE_CLASS_ATTR, "my.Sum");
    Map<String, String> own = conf.getPropsWithPrefix("");
    conf.set(WatchSettings.NOTES_DIR, "notes");

    WatchSettings.install(conf, Plan.of(List.of()));
    assertThat(conf.getPropsWithPrefix("mapreduce.job.").values())
        .containsExactlyInAnyOrder(
            WatchedMapper.class.getName(),
            WatchedReducer.class.getName(),
            WatchedReducer.Combiner.class.getName());

    WatchSettings.uninstall(conf);
    assertThat(conf.getPropsWithPrefix("")).isEqualTo(own);
  }

  @ParameterizedTest
  @CsvSource({"16384, true", "16385, false"})
  void aReportTracesOnlyASmallInput(long bytes, boolean isTraced) {
    conf.setBoolean(WatchSettings.TIMINGS, true);

    WatchSettings.install(
        conf, Plan.of(List.of(new FileSplit(new Path("file:/in"), 0, bytes, null))));

    assertThat(conf.getBoolean(WatchSettings.TRACE, false)).isEqualTo(isTraced);
  }
}
