package dev.penstock.store;

import dev.penstock.engine.Names;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * The tables that only one connection, or one run of a package, sees. They have a workspace of
 * their own, which ends with it.
 */
public final class TemporaryTables implements AutoCloseable {
  final Workspace workspace = Workspace.scratch();
  private final Set<String> everMade = new ConcurrentSkipListSet<>();
  private final Set<String> lost = ConcurrentHashMap.newKeySet();

  /** The names that such tables have had, for a later process to know what it lacks. */
  public List<String> namesUsed() {
    return List.copyOf(everMade);
  }

  /** Keeps these names of an earlier process's tables from meaning any other table. */
  public void markLost(List<String> names) {
    everMade.addAll(names);
    lost.addAll(names);
  }

  public boolean isLost(String name) {
    return lost.contains(Names.key(name));
  }

  public void requireNotLost(String name) {
    if (isLost(name)) {
      throw StoreErrors.TEMPORARY_LOST.error(
          "the temporary table " + name + " ended with the run that made it.",
          "Use --restart. What a resumed run needs belongs in an ordinary table.");
    }
  }

  /** For a table that is made or dropped now. */
  public void claim(String name) {
    everMade.add(Names.key(name));
    lost.remove(Names.key(name));
  }

  @Override
  public void close() {
    workspace.close();
  }
}
