package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Configured;
import dev.penstock.engine.flow.FlowDiagram;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.EngineOptions;
import dev.penstock.parser.Clauses;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.function.UserFunctions;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.Home;
import dev.penstock.store.Registry;
import dev.penstock.store.StoredFunction;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What one execution of a statement works with.
 *
 * @param now the time in UTC, the same throughout the statement
 */
public record StatementContext(
    Session session,
    Transaction transaction,
    Permissions permissions,
    Naming naming,
    Secrecy secrecy,
    EngineOptions engine,
    Activity activity,
    LocalDateTime now,
    Clauses clauses,
    Bookmarks bookmarks,
    Ending ending) {
  /** The schema of the workspace's tables, and the workspace's name among the databases. */
  public static final String MAIN = "main";

  /** The schema of the tables that show Penstock's own state. */
  public static final String SYS = "sys";

  /** The schema of the standard's views of the catalog. */
  public static final String INFORMATION = "information_schema";

  /** The schema of the connection's temporary tables. */
  public static final String TEMP = "temp";

  /** The schemas of the workspace. */
  public static final List<String> OWN_SCHEMAS = List.of(INFORMATION, MAIN, SYS, TEMP);

  public Workspace workspace() {
    return session.workspace();
  }

  public ComponentRegistry components() {
    return session.components();
  }

  public Variables variables() {
    return session.variables();
  }

  /** Present if the statement is only being checked. */
  public Optional<Rehearser> rehearser() {
    return session.attendant() instanceof Rehearser rehearser
        ? Optional.of(rehearser)
        : Optional.empty();
  }

  /** Whether filters may move toward, and into, the sources. */
  public boolean pushdown() {
    return session.options().pushdown();
  }

  /** For a part of the statement that runs with other rights. */
  public StatementContext with(Permissions other) {
    return with(other, naming);
  }

  /** For a part of the statement whose names mean other tables. */
  public StatementContext with(Naming other) {
    return with(permissions, other);
  }

  private StatementContext with(Permissions rights, Naming names) {
    return new StatementContext(
        session,
        transaction,
        rights,
        names,
        secrecy,
        engine,
        activity,
        now,
        clauses,
        bookmarks,
        ending);
  }

  public VisibleCatalog catalog() {
    return new VisibleCatalog(transaction, permissions);
  }

  /** For work beside the statement's own, in another transaction. */
  public StatementContext within(Transaction other) {
    return new StatementContext(
        session,
        other,
        permissions,
        naming,
        secrecy,
        engine,
        // After a COMMIT that is no longer this statement's, which may have been closed.
        other.activity(),
        now,
        Clauses.NONE,
        new Bookmarks(other),
        ending);
  }

  /** Builds a component for this statement. */
  public Configured create(ComponentType type, Map<String, String> arguments) {
    ComponentRules.check(type, arguments, catalog());
    return type.create(arguments, List.of(transaction, session, activity), bookmarks::open);
  }

  /** The overloads of a function that is written in Java. */
  public Optional<List<JavaFunction>> javaFunction(String name) {
    List<JavaFunction> registered = components().functions().get(name);
    boolean builtIn =
        registered != null
            && components().originOf(registered.get(0)).equals(ComponentRegistry.BUILT_IN);
    Optional<StoredFunction> stored =
        builtIn ? Optional.empty() : Registry.FUNCTIONS.find(transaction, name);
    if (registered != null && stored.isPresent()) {
      // A file that is dropped into a folder must not change what the workspace's views mean.
      activity.warn(
          EngineErrors.ADAPTER_NAME_TAKEN,
          "an adapter also has a function " + name + ". The workspace's own is used.");
    } else if (registered != null) {
      registered.stream()
          .flatMap(overload -> ComponentRules.needs(overload).stream())
          .forEach(grant -> permissions.require(grant, "call " + name));
      return Optional.of(registered);
    }
    stored.ifPresent(function -> permissions.require(Grant.CODE, "call the Java function " + name));
    return stored.map(UserFunctions::load).map(List::of);
  }

  /** How much of the statement's flow its user may see, once it has been planned. */
  public FlowDiagram.Terms diagramTerms() {
    Clauses.ErrorLog log = clauses.errorLog();
    return new FlowDiagram.Terms(
        !secrecy.borrowsSql(),
        !secrecy.borrows() && permissions.has(Grant.ERRORS),
        log == null ? "" : log.table().toString(),
        activity.masks() ? variables().secrets()::mask : UnaryOperator.identity());
  }

  /** Tells a watcher, if there is one, that the next flow is the statement's own. */
  public void announceFlow() {
    activity.watch().ifPresent(watch -> watch.expect(diagramTerms()));
  }

  /** The error for a table that is not there. */
  public PenstockException noSuchTable(String name) {
    Optional<Path> absent =
        workspace().folder().filter(folder -> permissions.isOwner() && !workspace().exists());
    List<String> known =
        catalog().withTemporary().stream().map(TableDefinition::name).distinct().toList();
    String wayOut;
    if (components().find(name).isPresent()) {
      wayOut =
          "It is a function: call it with its arguments, as in " + Names.key(name) + "('...').";
    } else if (known.stream().anyMatch(name::equalsIgnoreCase)) {
      wayOut =
          "There is "
              + (catalog().find(name).isPresent() ? MAIN + "." + MAIN : MAIN + "." + TEMP)
              + "."
              + name
              + ".";
    } else if (!naming.home().equals(Home.MAIN)) {
      wayOut =
          "The default schema is "
              + naming.home().schema()
              + " of "
              + naming.home().catalog()
              + ". The workspace's own tables are in main.main.";
    } else if (absent.isPresent() && known.isEmpty()) {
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
