package dev.penstock.control.check;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.config.Setting;
import dev.penstock.control.config.Settings;
import dev.penstock.control.files.Family;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.files.SystemVariables;
import dev.penstock.control.run.RunPackage;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.parser.PackageSyntax;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Part;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import dev.penstock.sql.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks a package and those that it runs. It changes nothing anywhere. */
public final class PackageCheck {
  private static final String UNREAD_TABLE = "a table that only a run can read";

  private final Session scratch;
  private final Set<String> tablesBefore;
  private final Session reader;
  private final Secrets secrets;
  private final Findings findings;
  private final Unknowns unknowns = new Unknowns();
  private final StatementCheck statements;
  private final Walk walk;
  private final Header header =
      new Header(
          UUID.randomUUID().toString(),
          1,
          ValueText.of(SystemVariables.now()),
          List.of(),
          List.of(),
          List.of());

  private PackageCheck(Session session, Session scratch) {
    this.scratch = scratch;
    // CONFIGURE FROM needs real rows, but must not make the workspace.
    this.reader = session.workspace().exists() ? session.lookingOnly() : scratch;
    this.tablesBefore = tableNames();
    this.secrets = session.variables().secrets();
    this.findings = new Findings(secrets);
    this.statements = new StatementCheck(scratch, findings, unknowns);
    this.walk = new Walk(statements, unknowns, findings, this::child);
  }

  /** Checks it as it would be run on the session's workspace, with these settings. */
  public static Findings of(
      PackageFile file, List<Path> configFiles, Map<String, String> commandLine, Session session) {
    try (Session scratch = session.scratch()) {
      PackageCheck check = new PackageCheck(session, scratch);
      Configuration given = new Configuration(List.of());
      for (Path config : configFiles) {
        given = given.and(check.settingsIn(config));
      }
      given =
          given.and(
              Configuration.gather(List.of(), System.getenv(), commandLine, check.findings::warn)
                  .settings());
      check.walk.parts(file.syntax().body(), check.enter(file, given, given, Optional.empty()));
      return check.findings;
    }
  }

  private List<Setting> settingsIn(Path config) {
    return reporting(
            () ->
                Configuration.gather(List.of(config), Map.of(), Map.of(), findings::warn)
                    .settings())
        .orElse(List.of());
  }

  private <T> Optional<T> reporting(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (PenstockException e) {
      findings.problem(e);
      return Optional.empty();
    }
  }

  /** Of all the settings, those that were given to this package must name its variables. */
  private Spot enter(
      PackageFile file, Configuration given, Configuration all, Optional<Spot> caller) {
    file.syntax().problems().forEach(findings::problem);
    file.syntax()
        .unread()
        .forEach(
            (name, place) ->
                statements.doubts.add(name, "whose statement at " + place + " cannot be read"));
    Family family =
        reporting(() -> Family.of(file, scratch.components()))
            .orElseGet(() -> new Family(List.of(file), false));
    Settings settings =
        new Settings(family, reader, secrets, (activity, work) -> work.get(), findings::warn);
    Supplier<Variables> system = () -> SystemVariables.scopeOf(file, header, "", secrets);
    reporting(
        () -> {
          settings.requireKnown(given);
          return given;
        });
    Configuration whole = reporting(() -> complete(all, settings, system)).orElse(all);
    List<Path> callers =
        Stream.concat(
                caller.stream().flatMap(from -> from.callers().stream()),
                Stream.of(Family.identity(file.path())))
            .toList();
    Variables scope = whole.scopeIn(system.get(), file);
    whole.winners().values().stream()
        .filter(PackageCheck::isUnread)
        .forEach(setting -> unknowns.mark(scope, setting.name(), true));
    return new Spot(
        file,
        whole.forChildren(),
        callers,
        scope,
        caller.map(Spot::guards).orElse(Set.of()),
        caller.map(Spot::within).orElse(Set.of()));
  }

  /** A table that a caller makes has no rows yet, so it could set any variable to anything. */
  private Configuration complete(
      Configuration given, Settings settings, Supplier<Variables> system) {
    PackageFile file = settings.family().first();

    Optional<ParsedStatement> unread =
        file.syntax().configurations().stream()
            .map(PackageSyntax.ConfigurationTable::query)
            .filter(this::namesNewTable)
            .findFirst();
    if (unread.isEmpty()) {
      return settings.completed(given, system);
    }
    findings.leaveUnchecked(unread.get().place(), "it reads a table that its caller makes.");
    settings.requireFit(given);
    return given.and(
        settings.family().settable().stream()
            .map(name -> Setting.of(name, null, Setting.Layer.TABLE, UNREAD_TABLE))
            .toList());
  }

  private boolean namesNewTable(ParsedStatement query) {
    return query
        .words()
        .map(Names::key)
        .anyMatch(Sets.difference(tableNames(), tablesBefore)::contains);
  }

  private static boolean isUnread(Setting setting) {
    return setting.origin().equals(UNREAD_TABLE);
  }

  private Set<String> tableNames() {
    return scratch.tables().stream().map(table -> Names.key(table.name())).collect(toSet());
  }

  private void child(Part.Plain step, Spot parent) {
    Optional<Trial> trial = statements.check(step, parent);
    Optional<RunPackage> call = trial.flatMap(passed -> passed.called).map(RunPackage.class::cast);
    Optional<RunPackage> other =
        trial.filter(passed -> passed.guessed).isEmpty()
            ? call
            : statements
                .attempt(step, parent, /* second= */ true)
                .called
                .map(RunPackage.class::cast);
    if (call.isEmpty()) {
      return;
    }
    if (other.isEmpty()
        || !other.get().path().equals(call.get().path())
        || !other.get().config().equals(call.get().config())) {
      findings.leaveUnchecked(
          step.origin().place(),
          "only a run can tell which package this runs, and with which configuration.");
      statements.fileMaker = Optional.of(step.origin().place());
      statements.doubts.addAny(
          "which the package that is run at " + step.origin().place() + " may make");
      return;
    }
    try {
      call.get().requireChild();
      PackageFile file =
          PackageFile.read(parent.file().resolve(call.get().path()), scratch.components());
      if (!parent.callers().contains(Family.identity(file.path()))) {
        walk.parts(file.syntax().body(), enterChild(file, call.get(), other.get(), parent));
      } else if (!parent.isIn(Spot.Within.CONDITION)) {
        throw EngineErrors.TOO_COMPLEX.error(
            file.path() + " runs itself, without end.", "Put the call under a condition.");
      }
    } catch (PenstockException e) {
      statements.judge(step, parent, e);
    }
  }

  /**
   * The two calls were made with different stand-ins, so an argument in which they differ is not
   * known.
   */
  private Spot enterChild(PackageFile file, RunPackage call, RunPackage other, Spot parent) {
    Map<String, Optional<String>> arguments = new TreeMap<>(call.variables());
    List<String> unknown =
        arguments.keySet().stream()
            .filter(name -> !Objects.equals(arguments.get(name), other.variables().get(name)))
            .toList();
    unknown.forEach(name -> arguments.put(name, Optional.empty()));
    Configuration given =
        new Configuration(
                call.config().map(parent.file()::resolve).map(this::settingsIn).orElse(List.of()))
            .and(Configuration.arguments(arguments));
    Configuration all = parent.configuration().and(given.settings()).calledFrom(parent.scope());
    Spot spot = enter(file, given, all, Optional.of(parent));
    all.winners()
        .forEach(
            (name, setting) ->
                unknowns.mark(
                    spot.scope(),
                    name,
                    setting.layer() == Setting.Layer.PARENT
                        ? unknowns.has(parent, name)
                        : isUnread(setting)
                            || (setting.layer() == Setting.Layer.ARGUMENT
                                && unknown.contains(name.substring(1)))));
    return spot;
  }
}
