package student;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Optional;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.ReflectionUtils;

/** Tasks that must not be run again unasked, and tasks whose extra runs must be stopped. */
public final class Effects {
  private Effects() {}

  /** Returns a new name for each run of a task. */
  static File nextFile(TaskAttemptContext task) {
    File folder = new File(task.getConfiguration().get("folder"));
    return new File(folder, "run-" + folder.list().length);
  }

  public static class ThroughALibrary extends Sales.Sum {
    @Override
    protected void cleanup(Context context) throws IOException {
      new ObjectMapper().writeValue(nextFile(context), 1);
    }
  }

  interface LeavesAMark {
    default void mark(File file) throws IOException {
      file.createNewFile();
    }
  }

  public static class InADefaultMethod extends Sales.Sum implements LeavesAMark {
    @Override
    protected void cleanup(Context context) throws IOException {
      mark(nextFile(context));
    }
  }

  public static class Mark implements Closeable {
    private final File file;

    public Mark(File file) {
      this.file = file;
    }

    @Override
    public void close() throws IOException {
      file.createNewFile();
    }
  }

  public static class InAReferredObject extends Sales.Sum {
    @Override
    protected void cleanup(Context context) throws IOException {
      Optional.of(nextFile(context)).<Closeable>map(Mark::new).orElseThrow().close();
    }
  }

  public static class ByName extends Sales.Sum {
    @Override
    protected void cleanup(Context context) throws IOException {
      try {
        Class.forName("student.Effects$Mark")
            .asSubclass(Closeable.class)
            .getConstructor(File.class)
            .newInstance(nextFile(context))
            .close();
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
    }
  }

  public static class ThroughFileUtil extends Sales.Sum {
    @Override
    protected void cleanup(Context context) throws IOException {
      FileUtil.write(
          FileSystem.getLocal(context.getConfiguration()),
          new Path(nextFile(context).getPath()),
          "once");
    }
  }

  public static class WithNoSettings extends Sales.Sum {
    @Override
    protected void cleanup(Context context) throws IOException {
      FileSystem.getLocal(new Configuration(false))
          .create(new Path(nextFile(context).getPath()))
          .close();
    }
  }

  abstract static class MissesTheStart extends Sales.Rows {
    private boolean hasSeenStart;

    @Override
    boolean keeps(long offset, double price) {
      hasSeenStart |= offset == 0;
      return hasSeenStart || goesWrong(offset);
    }

    abstract boolean goesWrong(long offset);
  }

  public static class SpinsInALaterSplit extends MissesTheStart {
    @Override
    boolean goesWrong(long offset) {
      long left = offset;
      while (left > 0) {
        left |= 1;
      }
      return true;
    }
  }

  public static class FillsTheHeapInALaterSplit extends MissesTheStart {
    @Override
    boolean goesWrong(long offset) {
      return new long[Integer.MAX_VALUE].length > offset;
    }
  }

  public static class LeavesATraceAndFillsTheHeap extends FillsTheHeapInALaterSplit {
    @Override
    boolean goesWrong(long offset) {
      System.getProperties().put("trace", new WeakReference<>(getClass()));
      try { // as if this task were the first of its JVM to copy an object
        FieldUtils.writeStaticField(ReflectionUtils.class, "serialFactory", null, true);
        ReflectionUtils.copy(new Configuration(), new Text(), new Text());
      } catch (IOException | IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
      return super.goesWrong(offset);
    }
  }

  public static class Logs extends Sales.Sum {
    public static final java.util.logging.Logger LOG =
        java.util.logging.Logger.getLogger("student");

    @Override
    protected void setup(Context context) {
      LOG.log(java.util.logging.Level.INFO, "started");
    }
  }
}
