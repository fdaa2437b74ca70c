package dev.nline.testkit;

import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.apache.log4j.LogManager;
import org.apache.log4j.PropertyConfigurator;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Runs a {@link JobTest} on each of its engines, with a fresh {@link JobRunner}. */
final class JobTestExtension implements TestTemplateInvocationContextProvider {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(JobTestExtension.class);

  /** So small that a test's files span several blocks. */
  private static final long BLOCK_BYTES = 64 << 10;

  static {
    // Hadoop's test jars bring settings that print its whole log among the test results.
    URL settings = JobTestExtension.class.getClassLoader().getResource("log4j.properties");
    if (System.getProperty("log4j.configuration") == null
        && (settings == null || settings.getPath().matches(".*/hadoop-[^/]*\\.jar!.*"))) {
      LogManager.resetConfiguration();
      PropertyConfigurator.configure(JobTestExtension.class.getResource("log-to-file.properties"));
    }
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    Engine[] engines = context.getRequiredTestMethod().getAnnotation(JobTest.class).value();
    if (engines.length == 0) {
      engines = Boolean.getBoolean("nline.cluster") ? Engine.values() : new Engine[] {Engine.LOCAL};
    }
    return Stream.of(engines).map(Invocation::new);
  }

  private record Invocation(Engine engine)
      implements TestTemplateInvocationContext, ParameterResolver {
    @Override
    public String getDisplayName(int index) {
      return engine == Engine.LOCAL ? "on the local runner" : "on MiniDFS and MiniYARN";
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == JobRunner.class;
    }

    @Override
    public JobRunner resolveParameter(ParameterContext parameter, ExtensionContext context) {
      try {
        JobRunner runner = new JobRunner(engine == Engine.LOCAL ? null : sharedCluster(context));
        context.getStore(NAMESPACE).put(runner, (AutoCloseable) runner::deleteFiles);
        return runner;
      } catch (IOException e) {
        throw new ParameterResolutionException("cannot set up " + engine, e);
      }
    }

    /** JUnit closes what the root's store holds after the last test. */
    private static MiniCluster sharedCluster(ExtensionContext context) throws IOException {
      ExtensionContext.Store store = context.getRoot().getStore(NAMESPACE);
      synchronized (NAMESPACE) {
        MiniCluster cluster = store.get(MiniCluster.class, MiniCluster.class);
        if (cluster == null) {
          cluster = MiniCluster.start(BLOCK_BYTES);
          store.put(MiniCluster.class, cluster);
        }
        return cluster;
      }
    }
  }
}
