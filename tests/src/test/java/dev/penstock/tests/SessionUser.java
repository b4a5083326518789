package dev.penstock.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.penstock.api.Batch;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.ResultStream;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import dev.penstock.sql.Grants;
import dev.penstock.sql.listing.Lister;
import dev.penstock.sql.listing.Listing;
import dev.penstock.sql.session.Session;
import dev.penstock.sql.session.SessionOptions;
import dev.penstock.sql.statement.Outcome;
import dev.penstock.store.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Someone with a session of their own on a workspace, and no driver in between. */
final class SessionUser implements AutoCloseable {
  final Session session;
  final List<String> warnings = new ArrayList<>();

  private SessionUser(Session session) {
    this.session = session;
  }

  static SessionUser owner(Path workspace) {
    return new SessionUser(new Session(Workspace.at(workspace), SessionOptions.parse(Map.of())));
  }

  static SessionUser with(Path workspace, Set<Grants.Grant> allowed, String... databases) {
    return new SessionUser(
        new Session(
            Workspace.at(workspace),
            SessionOptions.parse(Map.of()),
            new Grants(allowed, Set.of(databases))));
  }

  /** The rows of the last statement, each as one text. */
  List<String> run(String script) {
    List<String> rows = new ArrayList<>();
    for (ParsedStatement statement : Script.parse("", script)) {
      rows.clear();
      Activity activity = new Activity();
      if (session.execute(statement, List.of(), activity) instanceof Outcome.Rows result) {
        try (ResultStream stream = result.stream()) {
          for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
            add(batch, stream.columns(), rows);
          }
        }
      }
      activity.warnings().forEach(warning -> warnings.add(warning.toString()));
    }
    return rows;
  }

  private static void add(Batch batch, List<Column> columns, List<String> rows) {
    for (int row = 0; row < batch.size(); row++) {
      int at = row;
      rows.add(
          columns.stream()
              .map(column -> String.valueOf(batch.vector(column).get(at)))
              .collect(joining(" | ")));
    }
  }

  String text(String script) {
    return String.join("\n", run(script));
  }

  PenstockException failure(String script) {
    PenstockException failure = catchThrowableOfType(PenstockException.class, () -> run(script));
    assertThat(failure).as("the error of " + script).isNotNull();
    return failure;
  }

  /** The message of a statement that must fail, with those of its causes. */
  String error(String script) {
    return Stream.<Throwable>iterate(failure(script), Objects::nonNull, Throwable::getCause)
        .map(Throwable::getMessage)
        .collect(joining("\n"));
  }

  void isRefused(String script, String flag) {
    PenstockException failure = failure(script);
    assertThat(failure.code())
        .as(script + ": " + failure)
        .isEqualTo(new ErrorCode("NOT_ALLOWED", "42501"));
    assertThat(failure.getMessage()).as(script).contains(flag);
  }

  String list(Function<Lister, Listing> request) {
    return session.list(new Activity(), request).rows().toString();
  }

  @Override
  public void close() {
    session.close();
  }
}
