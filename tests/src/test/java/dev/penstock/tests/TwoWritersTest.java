package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * H2 takes the state of its tables and undo logs one by one when it writes its file. Here one
 * writer's commit is stopped between the two while another writer goes as far as it can, and every
 * state that the file then passes through is opened as if the process had been killed there.
 */
class TwoWritersTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true  | false | INSERT INTO t SELECT value, value FROM generate_series(21, 30)
          true  | false | UPDATE t SET m = -m
          true  | false | DELETE FROM t WHERE n <= 5
          true  | false | COMMIT
          false | false | COMMIT
          false | false | ROLLBACK
          true  | true  | INSERT INTO t SELECT value, value FROM generate_series(21, 30)
          false | true  | COMMIT
          false | true  | ROLLBACK
          """)
  void killLeavesWholeTransactions(boolean undoLogsFirst, boolean asGuest, String step)
      throws Exception {
    Path workspace = folder.resolve("live");
    List<Path> kills;
    try (Connection committer = Sql.open(workspace);
        Connection other = asGuest ? guestOf(workspace) : Sql.open(workspace)) {
      Sql.run(
          committer,
          "CREATE TABLE small (n INT); CREATE TABLE t (n INT PRIMARY KEY, m INT UNIQUE);"
              + "INSERT INTO t SELECT value, value FROM generate_series(1, 10)");
      Sql.run(other, "BEGIN; INSERT INTO t SELECT value, value FROM generate_series(11, 20)");
      FutureTask<List<String>> meanwhile = new FutureTask<>(() -> Sql.run(other, step));
      PausingMaps maps = new PausingMaps(workspace, undoLogsFirst, meanwhile);
      Sql.run(committer, "INSERT INTO small VALUES (1)");
      assertThat(maps.paused).as("H2 wrote its file").isTrue();
      meanwhile.get();
      maps.copyFile();
      kills = List.copyOf(maps.copies);
    }
    String before = "10 | 55 | 55";
    String after = step.equals("COMMIT") ? "20 | 210 | 210" : before;
    List<String> last = List.of();
    for (Path kill : kills) {
      last = recover(kill);
      assertThat(last.get(0)).isIn(before, after);
    }
    assertThat(last).as("once both have been told the outcome").containsExactly(after, "1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void onlyWritersWaitForALongTurn(boolean asGuest) throws Exception {
    Path workspace = folder.resolve("live");
    try (Connection owner = Sql.open(workspace);
        Connection other = asGuest ? guestOf(workspace) : Sql.open(workspace)) {
      Sql.run(owner, "CREATE TABLE t AS SELECT 7 AS n");
      Field turns = Class.forName("dev.penstock.store.WriteTurns").getDeclaredField("TURNS");
      turns.setAccessible(true);
      ReentrantLock turn = (ReentrantLock) ((Map<?, ?>) turns.get(null)).get(databaseOf(workspace));
      FutureTask<List<String>> query = new FutureTask<>(() -> Sql.run(other, "SELECT n FROM t"));
      FutureTask<List<String>> insert =
          new FutureTask<>(() -> Sql.run(other, "INSERT INTO t VALUES (8); SELECT sum(n) FROM t"));
      turn.lock();
      try {
        new Thread(query).start();
        assertThat(query.get()).containsExactly("7");
        new Thread(insert).start();
        while (!turn.hasQueuedThreads()) {
          assertThat(insert).isNotDone();
          Thread.sleep(1);
        }
      } finally {
        turn.unlock();
      }
      assertThat(insert.get()).containsExactly("15");
    }
  }

  private static Database databaseOf(Path workspace) throws IOException, SQLException {
    String url = "jdbc:h2:file:" + workspace.toRealPath().resolve("main") + ";IFEXISTS=TRUE";
    try (JdbcConnection h2 = new JdbcConnection(url, null, "penstock", "", false)) {
      return ((SessionLocal) h2.getSession()).getDatabase();
    }
  }

  /** Another class loader's Penstock reaches the owner as another process's does. */
  private static Connection guestOf(Path workspace) throws Exception {
    return SecondCopy.DRIVER.connect("jdbc:penstock:" + workspace, new Properties());
  }

  private static final class SecondCopy {
    static final Driver DRIVER = load();

    private static Driver load() {
      try {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
          classPath.add(Path.of(entry).toUri().toURL());
        }
        return (Driver)
            new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
                .loadClass("dev.penstock.jdbc.Driver")
                .getConstructor()
                .newInstance();
      } catch (IOException | ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** A stray row stays unseen until a later transaction gets the number of the one that left it. */
  private static List<String> recover(Path workspace) throws SQLException {
    try (Connection first = Sql.open(workspace);
        Connection second = Sql.open(workspace);
        Connection third = Sql.open(workspace)) {
      List<Connection> writers = List.of(first, second, third);
      for (int writer = 0; writer < writers.size(); writer++) {
        Sql.run(writers.get(writer), "BEGIN; INSERT INTO t VALUES (10%d, 10%<d)".formatted(writer));
      }
      for (Connection writer : writers) {
        Sql.run(writer, "COMMIT");
      }
      List<String> state =
          new ArrayList<>(Sql.run(first, "SELECT count(*), sum(n), sum(m) FROM t WHERE n < 100"));
      assertThat(Sql.run(first, "SELECT count(*), sum(n), sum(m) FROM t WHERE m < 100"))
          .as("through the index")
          .isEqualTo(state);
      state.addAll(Sql.run(first, "SELECT count(*) FROM small"));
      return state;
    }
  }

  /** Takes the place of H2's list of its tables and undo logs. */
  @SuppressWarnings("serial")
  private final class PausingMaps extends ConcurrentHashMap<Integer, MVMap<?, ?>> {
    final List<Path> copies = new CopyOnWriteArrayList<>();
    volatile boolean paused;
    private final Path workspace;
    private final boolean undoLogsFirst;
    private final FutureTask<?> meanwhile;

    @SuppressWarnings("unchecked")
    PausingMaps(Path workspace, boolean undoLogsFirst, FutureTask<?> meanwhile) throws Exception {
      this.workspace = workspace;
      this.undoLogsFirst = undoLogsFirst;
      this.meanwhile = meanwhile;
      MVStore store = databaseOf(workspace).getStore().getMvStore();
      Field maps = MVStore.class.getDeclaredField("maps");
      maps.setAccessible(true);
      putAll((Map<Integer, MVMap<?, ?>>) maps.get(store));
      maps.set(store, this);
    }

    @Override
    public Collection<MVMap<?, ?>> values() {
      String caller =
          StackWalker.getInstance().walk(s -> s.skip(1).findFirst()).get().getMethodName();
      if (!caller.equals("collectChangedMapRoots")) {
        return super.values();
      }
      copyFile();
      return paused ? super.values() : pausingHalfWay();
    }

    private boolean comesLate(MVMap<?, ?> map) {
      return String.valueOf(map.getName()).startsWith("undoLog") != undoLogsFirst;
    }

    private Collection<MVMap<?, ?>> pausingHalfWay() {
      List<MVMap<?, ?>> ordered = new ArrayList<>(super.values());
      ordered.sort(Comparator.comparing(this::comesLate));
      return new ArrayList<>(ordered) {
        @Override
        public Iterator<MVMap<?, ?>> iterator() {
          Iterator<MVMap<?, ?>> each = ordered.iterator();
          return new Iterator<>() {
            @Override
            public boolean hasNext() {
              return each.hasNext();
            }

            @Override
            public MVMap<?, ?> next() {
              MVMap<?, ?> map = each.next();
              if (comesLate(map) && !paused) {
                paused = true;
                letTheOtherWork();
              }
              return map;
            }

            @Override
            public void remove() {
              // A dropped table is left for H2's next write to remove.
            }
          };
        }
      };
    }

    private void letTheOtherWork() {
      new Thread(meanwhile).start();
      while (!meanwhile.isDone() && !someoneWaitsForThisThread()) {
        LockSupport.parkNanos(1_000_000);
      }
    }

    private boolean someoneWaitsForThisThread() {
      long self = Thread.currentThread().getId();
      ThreadMXBean threads = ManagementFactory.getThreadMXBean();
      return Arrays.stream(threads.getThreadInfo(threads.getAllThreadIds()))
          .anyMatch(thread -> thread != null && thread.getLockOwnerId() == self);
    }

    void copyFile() {
      try {
        Path copy = Files.createTempDirectory(folder, "killed");
        for (String name : List.of("format", "main.mv.db")) {
          Files.copy(workspace.resolve(name), copy.resolve(name));
        }
        copies.add(copy);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
