package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.parser.Clauses;
import dev.penstock.sql.function.UserFunctions;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.Registry;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one execution of a statement works with.
 *
 * @param pushdown whether filters may move toward, and into, the sources
 * @param now the time in UTC, the same throughout the statement
 */
public record StatementContext(
    Workspace workspace,
    Transaction transaction,
    ComponentRegistry components,
    Variables variables,
    Permissions permissions,
    EngineOptions engine,
    boolean pushdown,
    Activity activity,
    LocalDateTime now,
    Clauses clauses,
    Bookmarks bookmarks,
    Ending ending) {
  /** The schema of the workspace's tables, and the workspace's name among the databases. */
  public static final String MAIN = "main";

  /** The schema of the tables that show Penstock's own state. */
  public static final String SYS = "sys";

  /** For work beside the statement's own, in another transaction. */
  public StatementContext within(Transaction other) {
    return new StatementContext(
        workspace,
        other,
        components,
        variables,
        permissions,
        engine,
        pushdown,
        // After a COMMIT that is no longer this statement's, which may have been closed.
        other.activity(),
        now,
        Clauses.NONE,
        new Bookmarks(other),
        ending);
  }

  /** Builds a component for this statement. */
  public Configured create(ComponentType type, Map<String, String> arguments) {
    return type.create(arguments, transaction, bookmarks::open);
  }

  /** The overloads of a function that is written in Java. */
  public Optional<List<JavaFunction>> javaFunction(String name) {
    Optional<List<JavaFunction>> found =
        Optional.ofNullable(components.functions().get(name))
            .or(
                () ->
                    Registry.FUNCTIONS
                        .find(transaction, name)
                        .map(UserFunctions::load)
                        .map(List::of));
    found.ifPresent(overloads -> permissions.check(Permissions.Action.USE_FUNCTION, name));
    return found;
  }

  /** The error for a table that is not there. */
  public PenstockException noSuchTable(String name) {
    Optional<Path> absent = workspace.folder().filter(folder -> !workspace.exists());
    List<String> known = transaction.tables().stream().map(TableDefinition::name).toList();
    String wayOut;
    if (components.find(name).isPresent()) {
      wayOut =
          "It is a function: call it with its arguments, as in " + Names.key(name) + "('...').";
    } else if (absent.isPresent()) {
      wayOut =
          "The workspace "
              + absent.get()
              + " does not exist. Name another with -w DIR or in the URL, or create the table.";
    } else {
      wayOut = known.isEmpty() ? "The workspace has no tables yet." : Names.suggestion(name, known);
    }
    return SqlErrors.UNKNOWN_TABLE.error("no such table: " + name + ".", wayOut);
  }
}
