package dev.penstock.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.flow.FlowDiagram;
import dev.penstock.engine.run.Activity;
import dev.penstock.engine.run.FlowWatch;
import dev.penstock.engine.run.KeptRows;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.LocalBackend;
import dev.penstock.jdbc.backend.Question;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.parser.Script;
import dev.penstock.server.clients.Clients;
import dev.penstock.server.clients.Departure;
import dev.penstock.server.clients.Job;
import dev.penstock.server.clients.ServerErrors;
import dev.penstock.sql.Grants;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.session.Session;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a page that has signed in. Whatever reaches the workspace waits for its turn. */
final class ConsoleCalls {
  private static final Duration PATIENCE = Duration.ofMillis(150);
  private static final int MOST_ROWS = 100_000;

  private final Clients clients;
  private final Grants grants;

  ConsoleCalls(Clients clients, Grants grants) {
    this.clients = clients;
    this.grants = grants;
  }

  void answer(String name, JsonNode asked, Tab tab, Visit visit) throws IOException {
    // A long query is not an idle connection.
    visit.request().addIdleTimeoutListener(timeout -> false);
    switch (name) {
      case "ping" -> visit.reply(Map.of());
      case "facts" ->
          visit.reply(tab.browsing.client().use(backend -> Facts.of(backend.session(), grants)));
      case "check" ->
          visit.reply(browse(tab, visit, job -> check(job, asked.path("sql").asText())));
      case "list" -> visit.reply(browse(tab, visit, job -> list(job, asked)));
      case "query" -> visit.reply(browse(tab, visit, job -> query(job, asked)));
      case "run" -> visit.reply(Map.of("execution", tab.start(order(asked))));
      case "download" -> download(asked, tab, visit);
      default -> visit.reply(about(tab.execution(asked.path("execution").asLong()), name, asked));
    }
  }

  private static Object about(Execution execution, String name, JsonNode asked) {
    switch (name) {
      case "rows" -> {
        return Table.of(
            execution.intake().rows(), asked.path("from").asLong(), asked.path("count").asInt());
      }
      case "sample" -> {
        return sample(execution.timeline().flow(asked.path("step").asInt()), asked);
      }
      case "cancel" -> execution.cancel();
      case "read-all" -> execution.intake().readAll();
      case "state" -> {}
      default -> throw ServerErrors.BAD_REQUEST.error("the console has no such call.", "");
    }
    return execution.state(PATIENCE, asked.path("step").asInt());
  }

  private static Execution.Order order(JsonNode asked) {
    JsonNode at = asked.path("planAt");
    return new Execution.Order(
        asked.path("sql").asText(),
        at.isObject()
            ? Optional.of(new Execution.Place(at.path("line").asInt(), at.path("column").asInt()))
            : Optional.empty(),
        asked.path("inTransaction").asBoolean());
  }

  /** A job that stops if the page no longer waits for it. */
  private <T> T browse(Tab tab, Visit visit, Function<Job, T> work) {
    try (Departure departure = new Departure(visit.request(), clients)) {
      return Seat.asJob(tab.browsing.client(), job -> work.apply(departure.stops(job)));
    }
  }

  /** Only the syntax, since planning half-typed SQL would open its files and fetch its URLs. */
  private static List<Problem> check(Job job, String sql) {
    return job.compute(
        (backend, activity) -> {
          try {
            Script.parse("", sql);
            return List.of();
          } catch (PenstockException e) {
            return List.of(Problem.of(e));
          }
        });
  }

  private static Table list(Job job, JsonNode asked) {
    Question.Topic topic =
        Stream.of(Question.Topic.values())
            .filter(each -> each.name().equals(asked.path("topic").asText()))
            .findFirst()
            .orElseThrow(() -> ServerErrors.BAD_REQUEST.error("there is no such listing.", ""));
    List<@Nullable String> names = new ArrayList<>();
    asked.path("names").forEach(name -> names.add(name.textValue()));
    Question question = new Question(topic, names, null, false);
    Backend.Answer listed =
        job.start((backend, activity) -> new Backend.Answer(backend.list(question, activity), -1));
    return Table.of(job, requireNonNull(listed.rows()), MOST_ROWS);
  }

  private static Table query(Job job, JsonNode asked) {
    Backend.Command command =
        new Backend.Command(new SqlText(asked.path("sql").asText()), List.of());
    Backend.Answer answer =
        job.start(
            (backend, activity) ->
                backend.run(command, new Backend.Wishes(Backend.Expect.ROWS, 0, 0), activity));
    return Table.of(job, requireNonNull(answer.rows()), MOST_ROWS);
  }

  private static Table sample(FlowWatch flow, JsonNode asked) {
    int from = asked.path("from").asInt();
    return (asked.has("to")
            ? flow.sample(
                new FlowDiagram.Arrow(from, asked.path("to").asInt(), asked.path("input").asInt()))
            : flow.badRows(from))
        .map(Table::of)
        .orElseThrow(
            () -> SqlErrors.NOT_ALLOWED.error("this user may not see the rows on this path.", ""));
  }

  private void download(JsonNode asked, Tab tab, Visit visit) throws IOException {
    KeptRows rows = tab.execution(asked.path("execution").asLong()).intake().allRows();
    String format = asked.path("format").asText();
    Session session = tab.browsing.client().use(LocalBackend::session);
    try (Download download = new Download()) {
      List<Activity.Warning> warnings =
          browse(
              tab,
              visit,
              job ->
                  job.compute(
                      (backend, activity) -> download.write(rows, format, session, activity)));
      String said = warnings.stream().map(Object::toString).collect(joining("\n"));
      visit.response().getHeaders().put("X-Penstock-Warnings", URLEncoder.encode(said, UTF_8));
      visit.send(download.file());
    }
  }
}
