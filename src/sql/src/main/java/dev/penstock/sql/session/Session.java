package dev.penstock.sql.session;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.Shelter;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Attendant;
import dev.penstock.sql.Grants;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.Secrecy;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.Variables;
import dev.penstock.sql.VisibleCatalog;
import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.listing.Listing;
import dev.penstock.sql.plan.Planner;
import dev.penstock.sql.plan.Query;
import dev.penstock.sql.statement.KeyRequest;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.sql.statement.Preparation;
import dev.penstock.store.CatalogCopy;
import dev.penstock.store.Home;
import dev.penstock.store.TableDefinition;
import dev.penstock.store.TemporaryTables;
import dev.penstock.store.Transaction;
import dev.penstock.store.Workspace;
import dev.penstock.store.attached.Connector;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs statements on a workspace. Only {@link PenstockException} is thrown. */
public final class Session implements AutoCloseable {
  private final Workspace workspace;
  private final SessionOptions options;
  private final ComponentRegistry components;
  private final Connector connector;
  private final TemporaryTables temporaryTables;
  private final Transactions transactions = new Transactions(this);
  private volatile Variables variables = new Variables(new Secrets());
  private volatile Attendant attendant = Attendant.NONE;
  private volatile Permissions permissions;
  private volatile Home home = Home.MAIN;
  private Home lastChosen = Home.MAIN;

  /** For the owner, who may do everything. Closing the session closes the workspace. */
  public Session(Workspace workspace, SessionOptions options) {
    this(workspace, options, new Permissions(null, false));
  }

  /** For a restricted user. */
  public Session(Workspace workspace, SessionOptions options, Grants grants) {
    this(workspace, options, new Permissions(requireNonNull(grants), false));
  }

  private Session(Workspace workspace, SessionOptions options, Permissions permissions) {
    this.permissions = permissions;
    this.workspace = workspace;
    this.options = options;
    this.connector = new Connector(options.adapters());
    this.temporaryTables = new TemporaryTables();
    this.components = options.components();
  }

  private Session(
      Session origin, Workspace workspace, TemporaryTables temporaryTables, Connector connector) {
    this.temporaryTables = temporaryTables;
    this.permissions = origin.permissions;
    this.workspace = workspace;
    this.options = origin.options;
    this.components = origin.components;
    this.connector = connector;
    this.variables = origin.variables;
  }

  /**
   * A session of the same user with transactions of its own. It ends with this one, and is not
   * closed.
   */
  public Session fork() {
    return forkWith(temporaryTables);
  }

  Session forkAtHome() {
    Session fork = fork();
    fork.home = home;
    return fork;
  }

  /** A fork with other temporary tables, which the caller closes. */
  public Session forkWith(TemporaryTables others) {
    return new Session(this, workspace, others, connector);
  }

  /** A fork that can neither make nor change an attached database. */
  public Session lookingOnly() {
    return new Session(this, workspace, temporaryTables, connector.lookingOnly());
  }

  /**
   * Such a session on a workspace in memory, with this one's definitions and no rows. It must be
   * closed.
   */
  public Session scratch() {
    Session scratch =
        new Session(this, Workspace.inMemory(), new TemporaryTables(), connector.lookingOnly());
    CatalogCopy definitions =
        transactions.apart(new Activity(), /* keeps= */ false, CatalogCopy::of);
    scratch.transactions.apart(new Activity(), /* keeps= */ true, definitions::addTo);
    return scratch;
  }

  /** Names the scope in which the next statements find and declare variables. */
  public void use(Variables scope) {
    variables = scope;
  }

  public void attend(Attendant other) {
    attendant = other;
  }

  public Attendant attendant() {
    return attendant;
  }

  public Transactions transactions() {
    return transactions;
  }

  public TemporaryTables temporaryTables() {
    return temporaryTables;
  }

  public Workspace workspace() {
    return workspace;
  }

  /** Where a program can register components of its own. */
  public ComponentRegistry components() {
    return components;
  }

  public Variables variables() {
    return variables;
  }

  public SessionOptions options() {
    return options;
  }

  /** Narrows what the session may do. Turning it off gives no more than the grants do. */
  public void setReadOnly(boolean on) {
    permissions = new Permissions(permissions.grants(), on);
  }

  /** Whether nothing can be changed, by choice or for want of a grant. */
  public boolean isReadOnly() {
    return Stream.of(Grant.WRITE, Grant.EXPORT, Grant.CODE).noneMatch(permissions::mayChange);
  }

  /** Runs a statement with a value for each of its parameters. */
  public Outcome execute(ParsedStatement statement, List<Parameter> parameters, Activity activity) {
    return execute(statement, parameters, null, activity);
  }

  /** The same, and gives these keys if it is an INSERT. */
  public Outcome execute(
      ParsedStatement statement,
      List<Parameter> parameters,
      @Nullable KeyRequest keys,
      Activity activity) {
    return screened(
        statement,
        activity,
        secrecy ->
            execute(
                new Attempt(this, permissions, home, statement, activity, secrecy, keys),
                parameters));
  }

  /** Keeps secrets out of the work's errors and warnings, also those of a result that it gives. */
  <T> T screened(
      @Nullable ParsedStatement statement, Activity activity, Function<Secrecy, T> work) {
    Secrecy secrecy = new Secrecy(permissions, workspace.folder());
    Secrets secrets = variables.secrets();
    boolean isOwner = permissions.isOwner();
    activity.screenWith(error -> secrets.mask(isOwner ? error : secrecy.screen(error)));
    if (statement != null && variables.givesSecretTo(statement)) {
      activity.maskWith(secrets::mask);
    }
    try {
      return work.apply(secrecy);
    } catch (PenstockException e) {
      boolean inOwnText = isOwner || (statement != null && statement.source().hasPlace(e));
      throw secrets.mask(inOwnText ? secrecy.screenOwn(e) : secrecy.screen(e));
    }
  }

  private Outcome execute(Attempt attempt, List<Parameter> parameters) {
    ParsedStatement statement = attempt.parsed();
    Activity activity = attempt.activity();
    if (parameters.size() != statement.parameterCount()) {
      throw SqlErrors.UNBOUND_PARAMETER
          .error(
              "the statement has a ? with no value.",
              "Write the value in, or use a PreparedStatement.")
          .at(statement.place());
    }
    activity.checkCancelled();
    ParsedStatement.Tree syntax = statement.syntax(parameters, variables::valueOf);
    if (syntax.statement() instanceof Statement.TransactionControl control) {
      return transactions.control(control, activity);
    }
    // Planning changes a tree, so each further attempt needs a new one.
    Iterator<ParsedStatement.Tree> trees =
        Stream.iterate(syntax, used -> statement.syntax(parameters, variables::valueOf)).iterator();
    return Replanning.run(statement, activity, () -> transactions.make(attempt, trees.next()));
  }

  /** A query's columns and parameters, without running it. Empty if they depend on its values. */
  public Optional<Query> describe(ParsedStatement parsed) {
    return parsed.isQuery()
        ? prepare(
            parsed,
            new Activity(),
            (planner, statement) -> planner.plan(((Statement.Query) statement).query()))
        : Optional.empty();
  }

  /** Those of a statement that is no query. Empty if they depend on its values. */
  public Optional<List<Type>> parameterTypes(ParsedStatement parsed) {
    return prepare(
        parsed,
        new Activity(),
        (planner, statement) ->
            new Preparation(planner).parameterTypes(statement, parsed.parameterCount()));
  }

  /** Whether its runs with many values can be one of {@link ParsedStatement#withRows}. */
  public boolean takesRowsTogether(ParsedStatement parsed, Activity activity) {
    return parsed.insertsOneRow()
        && prepare(
                parsed,
                activity,
                (planner, statement) ->
                    new Preparation(planner).takesRowsTogether((Statement.Insert) statement))
            .orElse(false);
  }

  private <T> Optional<T> prepare(
      ParsedStatement parsed, Activity activity, BiFunction<Planner, Statement, T> work) {
    if (parsed.usesVariables()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          screened(
              parsed,
              activity,
              secrecy ->
                  transactions.look(
                      activity,
                      transaction ->
                          new Attempt(this, permissions, home, parsed, activity, secrecy, null)
                              .prepare(transaction, work))));
    } catch (RuntimeException | Error e) {
      if (parsed.parameterCount() > 0) {
        return Optional.empty();
      }
      throw EngineErrors.explain("the planner", e);
    }
  }

  /** What the user may see of the catalog. No source is looked at. */
  public List<TableDefinition> tables() {
    return look(
        new Activity(),
        (catalog, secrecy) -> catalog.withTemporary().stream().map(secrecy::screen).toList());
  }

  /** Makes a listing of what this session may see. The lister must not be kept. */
  public Listing list(Activity activity, Function<Lister, Listing> request) {
    return look(
        activity, (catalog, secrecy) -> request.apply(new Lister(catalog, home, components)));
  }

  public Home home() {
    return home;
  }

  /**
   * Sets the default catalog and schema. A name that is null is left, and an empty one is the
   * usual.
   */
  public synchronized Home moveTo(
      @Nullable String database, @Nullable String schema, Activity activity) {
    home =
        look(
            activity,
            (catalog, secrecy) -> new Homes(catalog).find(home, lastChosen, database, schema));
    lastChosen = schema == null ? lastChosen : home;
    return home;
  }

  private <T> T look(Activity activity, BiFunction<VisibleCatalog, Secrecy, T> work) {
    return screened(
        null,
        activity,
        secrecy ->
            transactions.look(
                activity,
                transaction -> work.apply(new VisibleCatalog(transaction, permissions), secrecy)));
  }

  Transaction newTransaction(boolean spansStatements) {
    return new Transaction(workspace, temporaryTables, connector, spansStatements);
  }

  /** Rolls back what is not committed. The caller has closed its results first. */
  @Override
  public synchronized void close() {
    transactions.rollbackIfOpen();
    Shelter.run(
        new Activity(),
        () -> {
          temporaryTables.close();
          workspace.close();
          return workspace;
        });
  }
}
