package dev.penstock.control.run;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.LogEvent;
import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Journal;
import dev.penstock.control.checkpoint.Keys;
import dev.penstock.control.config.Configuration;
import dev.penstock.control.files.PackageFile;
import dev.penstock.control.log.Account;
import dev.penstock.parser.Origin;
import dev.penstock.parser.Parameter;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The surroundings of a step.
 *
 * @param configuration the settings that the packages which it runs get too
 * @param handlers those of the nearest block that has any
 * @param depth how many packages have led to this one
 */
record Frame(
    Run run,
    PackageFile file,
    Configuration configuration,
    int depth,
    Lane lane,
    Variables scope,
    Assigned assigned,
    @Nullable Handlers handlers,
    Account account,
    Stop stop) {

  Frame on(Lane other) {
    return new Frame(
        run, file, configuration, depth, other, scope, assigned, handlers, account, stop);
  }

  Frame in(Variables other) {
    return new Frame(
        run, file, configuration, depth, lane, other, assigned, handlers, account, stop);
  }

  Frame handledBy(@Nullable Handlers other) {
    return new Frame(run, file, configuration, depth, lane, scope, assigned, other, account, stop);
  }

  Frame forTask(Account task, Stop other) {
    return new Frame(run, file, configuration, depth, lane, scope, assigned, handlers, task, other);
  }

  /** For a container, which keeps its own note of the variables that it sets. */
  Frame noting() {
    return new Frame(
        run,
        file,
        configuration,
        depth,
        lane,
        scope,
        new Assigned(assigned, scope),
        handlers,
        account,
        stop);
  }

  /** For a package that is run from here, which cannot set its caller's variables. */
  Frame forPackage(PackageFile child, Configuration settings, Variables own) {
    return new Frame(
        run,
        child,
        settings,
        depth + 1,
        lane,
        own,
        new Assigned(null, own),
        handlers,
        account,
        stop);
  }

  Secrets secrets() {
    return scope.secrets();
  }

  Journal journal() {
    return lane.journal;
  }

  /** Does something that sets a variable. */
  void assigning(String name, Runnable work) {
    Optional<Parameter> old = scope.find(name);
    work.run();
    scope.holderOf(name).ifPresent(holder -> assigned.note(name, holder, old));
  }

  void restore(Map<String, @Nullable Parameter> values) {
    values.forEach((name, value) -> assigning(name, () -> scope.restore(name, value)));
  }

  /** Variables as a checkpoint may hold them: what may be a secret is null. */
  Map<String, @Nullable Parameter> storable(Map<String, Optional<Parameter>> values) {
    Map<String, @Nullable Parameter> kept = new TreeMap<>();
    values.forEach(
        (name, value) ->
            kept.put(name, value.filter(found -> !withholds(name, found)).orElse(null)));
    return kept;
  }

  private boolean withholds(String name, Parameter value) {
    return file.withholds(name, value.text()) || secrets().areIn(value.text());
  }

  /**
   * The fingerprint of what the variables that a step names hold now. A secret's could be guessed
   * from, so it has none.
   */
  String inputsOf(Origin step) {
    return Keys.hash(
        step.variables().stream()
            .map(
                name ->
                    scope
                        .find(name)
                        .filter(value -> !withholds(name, value))
                        .map(Parameter::toString)
                        .orElse(""))
            .map(value -> value.length() + ":" + value)
            .collect(joining()));
  }

  /** Lets others work meanwhile, unless they could come to wait for this one's transaction. */
  void waiting(Runnable wait) {
    if (lane.inTransaction()) {
      wait.run();
    } else {
      run.slots().lendDuring(wait);
    }
  }

  void tell(LogEvent.Kind kind, String code, String message) {
    run.log().tell(account, file.name(), kind, code, message);
  }

  /** Logs a warning, and has the handlers around here hear of it. */
  void warn(PenstockException warning) {
    tell(LogEvent.Kind.WARNING, warning.code().name(), warning.problem());
    Handlers.onWarning(this, secrets().mask(warning));
  }
}
