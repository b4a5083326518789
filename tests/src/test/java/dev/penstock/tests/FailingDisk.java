package dev.penstock.tests;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.h2.store.fs.FileBaseDefault;

/** Stands between H2 and a workspace's file, and fails the nth write or sync. */
final class FailingDisk extends FileBaseDefault {
  private final FileChannel real;
  private final boolean staysBroken;
  private long untilFailure;
  private String failed = "";

  private FailingDisk(FileChannel real, int call, boolean staysBroken) {
    this.real = real;
    this.untilFailure = call;
    this.staysBroken = staysBroken;
  }

  /** For a workspace that this process owns. H2 offers no way to wrap a plain path's file. */
  static FailingDisk under(Path workspace, int call, boolean staysBroken) throws Exception {
    String url = "jdbc:h2:file:" + workspace.toRealPath().resolve("main") + ";IFEXISTS=TRUE";
    try (JdbcConnection h2 = new JdbcConnection(url, null, "penstock", "", false)) {
      MVStore store = ((SessionLocal) h2.getSession()).getDatabase().getStore().getMvStore();
      // So that a small load is written in parts before its commit, as a large one is.
      field(store, "autoCommitMemory").setInt(store, 32 << 10);
      Object file = store.getFileStore();
      Field channel = field(file, "fileChannel");
      FileChannel present = (FileChannel) channel.get(file);
      FailingDisk disk =
          new FailingDisk(
              present instanceof FailingDisk old ? old.real : present, call, staysBroken);
      channel.set(file, disk);
      return disk;
    }
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Stops failing, and gives the kind of call that failed first, or "" if none did. */
  synchronized String mend() {
    untilFailure = Long.MAX_VALUE;
    return failed;
  }

  private synchronized void count(String call) throws IOException {
    if (--untilFailure == 0) {
      failed = call;
    }
    if (untilFailure == 0 || (untilFailure < 0 && staysBroken)) {
      throw new IOException("Input/output error");
    }
  }

  @Override
  public int read(ByteBuffer into, long position) throws IOException {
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
