package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.store.Maker;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.View;
import dev.penstock.store.VirtualTable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps from a restricted user what one statement's messages could give away: the workspace's
 * folder, the addresses of databases, and the insides of what runs with another's rights.
 */
public final class Secrecy {
  /** The codes whose words are Penstock's own and the user's. */
  private static final Set<String> HARMLESS =
      Set.of(
          "CANCELLED",
          "TIMED_OUT",
          "OUT_OF_MEMORY",
          "TOO_COMPLEX",
          "NOT_ALLOWED",
          "READ_ONLY",
          "TRANSACTION_STATE",
          "OUTCOME_UNKNOWN",
          "SERVER_STOPPING",
          "CONNECTION_CLOSED",
          "LEFT_IDLE",
          "ROWS_REJECTED");

  /** The codes whose words, less their place, show only a value. */
  private static final Set<String> OF_A_VALUE =
      Set.of(
          "BAD_CAST",
          "OUT_OF_RANGE",
          "TEXT_TOO_LONG",
          "DIVISION_BY_ZERO",
          "TOO_MANY_ROWS",
          "DUPLICATE_KEY",
          "NULL_NOT_ALLOWED");

  private final Permissions user;
  private final Optional<Path> folder;
  private final Set<String> borrowed = new CopyOnWriteArraySet<>();
  private volatile boolean borrowsSql;
  private volatile boolean givesOwnUrl;
  private boolean inside;

  public Secrecy(Permissions user, Optional<Path> folder) {
    this.user = user;
    this.folder = folder;
  }

  /**
   * Plans something that runs with its maker's rights.
   *
   * @param isSql whether it has expressions of its own, which planning mixes with the user's
   */
  public <T> T borrow(String name, @Nullable Maker maker, boolean isSql, Supplier<T> planning) {
    if (inside || user.covers(maker)) {
      return planning.get();
    }
    borrowed.add(name);
    borrowsSql |= isSql;
    inside = true;
    try {
      return screening(planning);
    } finally {
      inside = false;
    }
  }

  /** Does work whose errors must be screened before the user's own place is put on them. */
  public <T> T screening(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw user.isOwner() ? e : screen(EngineErrors.explain("the planner", e));
    }
  }

  /** Whether the user must not see what this maker wrote. */
  public boolean hides(@Nullable Maker maker) {
    return !user.covers(maker);
  }

  /** Whether the statement reads anything whose insides the user must not see. */
  public boolean borrows() {
    return !borrowed.isEmpty();
  }

  /** Whether any expression of the plan may be another's. */
  public boolean borrowsSql() {
    return borrowsSql;
  }

  /** Says that the statement connects to a URL that the user typed. */
  public void allowConnectionErrors() {
    givesOwnUrl = true;
  }

  /** An error or a warning from anywhere in the statement, as the user may see it. */
  public PenstockException screen(PenstockException error) {
    if (!borrows()) {
      return screenOwn(error);
    }
    String code = error.code().name();
    if (HARMLESS.contains(code) || (!borrowsSql && OF_A_VALUE.contains(code))) {
      return screenOwn(withoutPlace(error));
    }
    return error
        .code()
        .error(
            "the details are hidden, since the statement uses "
                + String.join(" and ", borrowed)
                + " with its maker's rights.",
            "The workspace's owner sees them by running the same statement.");
  }

  /** A catalog entry, less the text or the arguments that the user must not see. */
  public TableDefinition screen(TableDefinition table) {
    if (table instanceof View view && hides(view.maker())) {
      return new View(view.name(), "", "", view.aliases(), view.columns(), view.maker(), null);
    }
    return table instanceof VirtualTable virtual && hides(virtual.maker())
        ? new VirtualTable(
            virtual.name(),
            virtual.component(),
            virtual.version(),
            Map.of(),
            virtual.columns(),
            virtual.maker())
        : table;
  }

  private static PenstockException withoutPlace(PenstockException error) {
    return error.getCause() instanceof PenstockException inner && inner.code().equals(error.code())
        ? withoutPlace(inner)
        : error;
  }

  /** The same for an error in the user's own text. Its cause, which may say more, is left off. */
  public PenstockException screenOwn(PenstockException error) {
    if (user.isOwner()) {
      return error;
    }
    if (isAboutConnecting(error) && !givesOwnUrl) {
      return error
          .code()
          .error(
              "a database cannot be reached.",
              "The workspace's owner sees why by running the same statement.");
    }
    return error.code().error(withoutFolder(error.problem()), withoutFolder(error.wayOut()));
  }

  /** Such an error may quote a URL, a host, an account or an environment variable. */
  static boolean isAboutConnecting(PenstockException error) {
    String state = error.code().sqlState();
    return (state.startsWith("08") || state.startsWith("28"))
        && !HARMLESS.contains(error.code().name());
  }

  private String withoutFolder(String text) {
    // H2 spells a path with forward slashes on every system.
    return folder
        .map(Path::toString)
        .map(
            path ->
                text.replace(path, "<workspace>").replace(path.replace('\\', '/'), "<workspace>"))
        .orElse(text);
  }
}
