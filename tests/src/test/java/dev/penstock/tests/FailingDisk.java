package dev.penstock.tests;

import dev.penstock.api.OutputFile;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.FileStore;
import org.h2.mvstore.MVStore;
import org.h2.store.fs.FileBaseDefault;

/** Stands between a writer and its file, and fails the nth read, write or sync. */
final class FailingDisk extends FileBaseDefault {
  private final FileChannel real;
  private final String calls;
  private final boolean staysBroken;
  private long untilFailure;

  private String failed = "";

  /** Counts the calls whose names match a pattern. */
  private FailingDisk(FileChannel real, String calls, int call, boolean staysBroken) {
    this.real = real;
    this.calls = calls;
    this.untilFailure = call;
    this.staysBroken = staysBroken;
  }

  /** For a workspace that this process owns. H2 offers no way to wrap a plain path's file. */
  static FailingDisk under(Path workspace, String calls, int call, boolean staysBroken)
      throws Exception {
    String url = "jdbc:h2:file:" + workspace.toRealPath().resolve("main") + ";IFEXISTS=TRUE";
    try (JdbcConnection h2 = new JdbcConnection(url, null, "penstock", "", false)) {
      MVStore store = ((SessionLocal) h2.getSession()).getDatabase().getStore().getMvStore();
      // So that a small load is written in parts before its commit, as a large one is.
      field(store, "autoCommitMemory").setInt(store, 32 << 10);
      Object file = store.getFileStore();
      Object outer = field(file, "fileChannel").get(file);
      // A workspace has a channel of its own there, which must meet the failure too.
      boolean isPlain = outer instanceof FailingDisk || !(outer instanceof FileBaseDefault);
      Object holder = isPlain ? file : outer;
      Field channel = field(holder, isPlain ? "fileChannel" : "real");
      FileChannel present = (FileChannel) channel.get(holder);
      FailingDisk disk =
          new FailingDisk(
              present instanceof FailingDisk old ? old.real : present, calls, call, staysBroken);
      if (calls.equals("read")) {
        // So that a small load reads its pages back, as a large one does.
        Field cache = FileStore.class.getDeclaredField("cache");
        cache.setAccessible(true);
        cache.set(file, null);
      }
      channel.set(holder, disk);
      return disk;
    }
  }

  /** For a file that is being exported. */
  static FailingDisk under(OutputFile file, int call) throws Exception {
    Object stored = field(file, "stored").get(file);
    FailingDisk disk =
        new FailingDisk((FileChannel) field(stored, "channel").get(stored), ".*", call, false);
    disk.position(disk.real.position());
    field(stored, "channel").set(stored, disk);
    field(stored, "out").set(stored, Channels.newOutputStream(disk));
    return disk;
  }

  static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Stops failing, and gives the kind of call that failed first, or "" if none did. */
  synchronized String mend() {
    untilFailure = Long.MAX_VALUE;
    return failed;
  }

  synchronized void count(String call) throws IOException {
    boolean failsNow = call.matches(calls) && --untilFailure == 0;
    if (failsNow) {
      failed = call;
    }
    if (failsNow || (untilFailure <= 0 && staysBroken && !call.equals("read"))) {
      throw new IOException("Input/output error");
    }
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
    count("read");
    return real.read(into, position);
  }

  /** A write that fails is torn. */
  @Override
  public int write(ByteBuffer bytes, long position) throws IOException {
    try {
      count("write");
    } catch (IOException e) {
      real.write(bytes.slice(bytes.position(), bytes.remaining() / 2), position);
      throw e;
    }
    return real.write(bytes, position);
  }

  /** Only counts: no test outlives the system's cache. */
  @Override
  public void force(boolean metaData) throws IOException {
    count("sync");
  }

  @Override
  protected void implTruncate(long size) throws IOException {
    count("truncate");
    real.truncate(size);
  }

  @Override
  public long size() throws IOException {
    return real.size();
  }

  @Override
  protected void implCloseChannel() throws IOException {
    real.close();
  }
}
