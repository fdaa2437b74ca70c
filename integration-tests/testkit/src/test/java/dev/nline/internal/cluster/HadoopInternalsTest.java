package dev.nline.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.servlet.GuiceFilter;
import dev.nline.input.Internals;
import io.netty.channel.group.ChannelGroup;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.ShuffleHandler;
import org.apache.hadoop.mapreduce.v2.hs.HistoryClientService;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosName;
import org.apache.hadoop.yarn.server.resourcemanager.RMContextImpl;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.webapp.WebApp;
import org.junit.jupiter.api.Test;

class HadoopInternalsTest {
  @Test
  void hadoopKeepsItsLoginInStaticFields() {
    Internals.requireField(
        "KerberosLogin", UserGroupInformation.class, "conf", Configuration.class);
    Internals.requireField("KerberosLogin", KerberosName.class, "defaultRealm", String.class);
  }

  @Test
  void theShuffleServerHoldsItsListeners() {
    assertThat(ShuffleHandler.class.getDeclaredFields())
        .as(
            "OwnHostShuffle needs a ChannelGroup in ShuffleHandler, or that server stays open to other hosts")
        .anyMatch(field -> field.getType() == ChannelGroup.class);
  }

  @Test
  void theServersHoldTheirPages() {
    Internals.requireField("YarnPages", ResourceManager.class, "webApp", WebApp.class);
    Internals.requireField("YarnPages", HistoryClientService.class, "webApp", WebApp.class);
    Internals.requireField("YarnPages", WebApp.class, "guiceFilter", GuiceFilter.class);
    Internals.requireField("YarnPages", GuiceFilter.class, "injectedPipeline", Object.class);
    Internals.requireField("YarnPages", RMContextImpl.class, "proxyHostAndPort", String.class);
  }
}
