package dev.penstock.control.check;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.control.files.Action;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.Part;
import dev.penstock.parser.Statement;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.Variables;
import dev.penstock.sql.operator.CallRewrites;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.attached.AttachedErrors;
import dev.penstock.store.attached.ExecuteSql;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlDataTypeSpec;

/**
 * Tries statements in the scratch workspace, and tells a true error from one that comes of not
 * running.
 */
final class StatementCheck {
  /** The procedures that are known to make no file. */
  private static final Set<String> MAKE_NO_FILE =
      Set.of("send_mail", "delete_file", "execute_sql", "purge_history", "compact");

  private final Session scratch;
  private final Findings findings;
  private final Unknowns unknowns;
  final Doubts doubts = new Doubts();
  private final Doubts removed = new Doubts();

  /** The place of a statement that comes before this one and may make files. */
  Optional<String> fileMaker = Optional.empty();

  StatementCheck(Session scratch, Findings findings, Unknowns unknowns) {
    this.scratch = scratch;
    this.findings = findings;
    this.unknowns = unknowns;
  }

  /** Gives the trial, if the statement passed it. */
  Optional<Trial> check(Part.Plain step, Spot spot) {
    findings.count(step.origin().place());
    Statement syntax = step.statement().syntax();
    Action action = spot.file().actionOf(step);
    if (syntax instanceof Statement.TransactionControl) {
      if (spot.isIn(Spot.Within.ATOMIC)) {
        findings.problem(
            SqlErrors.TRANSACTION_STATE
                .error(
                    "BEGIN ATOMIC commits at its END, or rolls back at an error.",
                    "Take this statement out.")
                .at(step.origin().place()));
      }
      return Optional.empty();
    }
    Trial trial = attempt(step, spot, /* second= */ false);
    trial.error.ifPresent(
        error -> {
          // A setting that does not fit has been reported where it was given.
          if (!isPreset(action, spot)) {
            judge(step, spot, error, trial.guessed);
          }
        });
    noteVariable(syntax, action, spot, trial);
    noteDefinitions(syntax, step.origin().place(), spot, trial);
    boolean isHarmless =
        syntax instanceof Statement.Call call && MAKE_NO_FILE.contains(Names.key(call.name()));
    if (action.kind() == Action.Kind.EFFECT && !isHarmless) {
      fileMaker = Optional.of(step.origin().place());
    }
    return Optional.of(trial).filter(passed -> passed.error.isEmpty());
  }

  private static boolean isPreset(Action action, Spot spot) {
    return action.declares() && spot.scope().isPreset(action.subject());
  }

  private List<String> unknownsIn(Part.Plain step, Spot spot) {
    Action action = spot.file().actionOf(step);
    return isPreset(action, spot)
        ? List.of()
        : step.statement()
            .variables()
            .skip(action.subject().isEmpty() ? 0 : 1)
            .filter(name -> unknowns.has(spot, name))
            .distinct()
            .toList();
  }

  Trial attempt(Part.Plain step, Spot spot, boolean second) {
    Trial trial = new Trial(second);
    List<String> unknown = unknownsIn(step, spot);
    Variables scope = unknown.isEmpty() ? spot.scope() : spot.scope().inner();
    unknown.forEach(
        name -> scope.redeclare(name, trial.parameterFor(spot.scope().valueOf(name).type())));
    scratch.use(scope);
    scratch.attend(trial);
    try {
      if (scratch.execute(step.statement(), List.of(), new Activity())
          instanceof Outcome.Rows rows) {
        rows.stream().close();
      }
    } catch (PenstockException e) {
      trial.error =
          Optional.of(step.statement().source().hasPlace(e) ? e : e.at(step.origin().place()));
    }
    return trial;
  }

  private void judge(Part.Plain step, Spot spot, PenstockException error, boolean guessed) {
    doubts
        .behind(step.statement(), error)
        .or(
            () ->
                removed
                    .behind(step.statement(), error)
                    .filter(reason -> spot.isIn(Spot.Within.HANDLER)))
        .map(doubt -> "it uses " + doubt + ".")
        .or(() -> guessed ? ofGuesses(step, spot, error) : Optional.empty())
        .or(() -> ofCircumstances(step, spot, error))
        .ifPresentOrElse(
            reason -> findings.leaveUnchecked(step.origin().place(), reason),
            () -> findings.problem(error));
  }

  /** For an error that a statement which passed has led to, such as a package that is not there. */
  void judge(Part.Plain step, Spot spot, PenstockException error) {
    judge(step, spot, error.at(step.origin().place()), /* guessed= */ false);
  }

  private Optional<String> ofGuesses(Part.Plain step, Spot spot, PenstockException error) {
    // An error that quotes a value, and is the same for other stand-ins, does not come of them.
    boolean isTelling =
        isOfText(error)
            || error.code().equals(ErrorCode.FILE_NOT_FOUND)
            || error.problem().contains("\"")
            || error.problem().endsWith(" is NULL.");
    if (isTelling
        && attempt(step, spot, /* second= */ true)
            .error
            .filter(other -> other.problem().equals(error.problem()))
            .isPresent()) {
      return Optional.empty();
    }
    List<String> unknown = unknownsIn(step, spot);
    return Optional.of(
        "it needs "
            + (unknown.isEmpty()
                ? "the value of a subquery or a function"
                : String.join(" and ", unknown))
            + ", which only a run can tell.");
  }

  /** Whether it is about names and types, and not about values. */
  private static boolean isOfText(PenstockException error) {
    return error.code().sqlState().matches("(42|21).*")
        || error.code().equals(EngineErrors.UNKNOWN_ARGUMENT)
        || error
            .problem()
            .matches("(?s).*(the argument \\w+ is missing|has no place for this argument)\\.");
  }

  private Optional<String> ofCircumstances(Part.Plain step, Spot spot, PenstockException error) {
    String problem = error.problem().replaceFirst("^.*?line \\d+, column \\d+: ", "");
    if (error.code().equals(AttachedErrors.NOT_OPENED)) {
      return Optional.of(problem);
    }
    if (error.code().equals(ErrorCode.FILE_NOT_FOUND) && fileMaker.isPresent()) {
      return Optional.of(problem + " The statement at " + fileMaker.get() + " may make it.");
    }
    boolean mayBeTested =
        error.code().equals(ErrorCode.FILE_NOT_FOUND)
            || (!isOfText(error)
                && step.statement().variables().map(Names::key).anyMatch(spot.guards()::contains))
            || Doubts.definedBy(step.statement().syntax()).stream()
                .anyMatch(name -> Doubts.names(error, name));
    return mayBeTested && spot.isIn(Spot.Within.CONDITION)
        ? Optional.of(problem + " A condition may keep it from running.")
        : Optional.empty();
  }

  private void noteVariable(Statement syntax, Action action, Spot spot, Trial trial) {
    if (!(syntax instanceof Statement.Assign assign)) {
      return;
    }
    boolean unknown = trial.guessed || trial.error.isPresent();
    SqlDataTypeSpec type = assign.type();
    if (unknown && type != null) {
      spot.scope().redeclare(action.subject(), new Parameter(typeOf(type), null));
    }
    if (unknown || !isPreset(action, spot)) {
      unknowns.mark(spot.scope(), action.subject(), unknown);
    }
  }

  private static Type typeOf(SqlDataTypeSpec written) {
    try {
      return CallRewrites.typeOf(written);
    } catch (PenstockException reportedAlready) {
      return Type.VARCHAR;
    }
  }

  private void noteDefinitions(Statement syntax, String place, Spot spot, Trial trial) {
    boolean makes =
        syntax instanceof Statement.Creation
            || syntax instanceof Statement.CreateFunction
            || syntax instanceof Statement.Attach;
    boolean keeps =
        syntax instanceof Statement.Creation creation
            && creation.ifExists() == Statement.IfExists.KEEP;
    for (String name : Doubts.definedBy(syntax)) {
      if (trial.error.isPresent()) {
        doubts.add(name, "whose statement at " + place + " did not pass");
      } else if (!makes) {
        (spot.isIn(Spot.Within.CONDITION) ? doubts : removed)
            .add(name, "which the statement at " + place + " may have changed");
      } else if (!keeps) {
        doubts.remove(name);
      }
    }
    trial.undone.forEach(
        name ->
            doubts.add(
                name,
                "which the statement at " + place + " makes or drops in an attached database"));
    if (trial.called.orElse(null) instanceof ExecuteSql sql) {
      doubts.add(sql.database(), "which the native SQL at " + place + " may change");
    }
  }
}
