package dev.nline.internal.local;

import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/** Offers the {@link LocalScheduler} to Hadoop, as a value of {@code mapreduce.framework.name}. */
public final class LocalProvider extends ClientProtocolProvider {

  @Override
  public @Nullable ClientProtocol create(Configuration conf) {
    return LocalSettings.usesEngine(conf)
        ? Protocols.answeredBy(
            new LocalScheduler(conf), ClientProtocol.class, () -> new LocalJobRunner(conf))
        : null;
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf) {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol client) {}
}
