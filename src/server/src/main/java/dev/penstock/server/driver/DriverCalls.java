package dev.penstock.server.driver;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.buffer.RowCodec;
import dev.penstock.engine.run.Activity;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Pages;
import dev.penstock.jdbc.backend.SqlText;
import dev.penstock.jdbc.wire.Reply;
import dev.penstock.jdbc.wire.Request;
import dev.penstock.jdbc.wire.Wire;
import dev.penstock.server.clients.Client;
import dev.penstock.server.clients.Job;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the requests of one connection. */
final class DriverCalls {
  private static final int PAGE_BYTES = 1 << 20;
  private static final int PAGE_ROWS = 16_384;

  private final Client client;
  private final Backend.Facts facts;
  private final Map<Long, Paging> pagings = new ConcurrentHashMap<>();

  /** The most rows in a page of a result, and the buffer that all its pages are written in. */
  private record Paging(int mostRows, RowCodec rows) {}

  DriverCalls(Client client, Backend.Facts facts) {
    this.client = client;
    this.facts = facts;
  }

  /** Notes a request at once, so that a stop that follows finds it, and returns the work to do. */
  Supplier<ByteBuffer> admit(Wire.Call call) {
    long number = call.number();
    Job job =
        call.request() instanceof Request.More
            ? client
                .job(number)
                .orElseThrow(() -> EngineErrors.CANCELLED.error("the result is closed.", ""))
            : client.newJob(number);
    Paging paging = pagings.computeIfAbsent(number, key -> pagingFor(call.request()));
    return () -> {
      try {
        paging.rows().clear();
        Reply reply = answer(call.request(), job, paging);
        if (!reply.leavesRows()) {
          stop(number);
        }
        return Wire.write(new Wire.Return(number, reply, job.takeWarnings()), paging.rows().view());
      } catch (RuntimeException | Error e) {
        stop(number);
        return failure(number, EngineErrors.explain("the server", e), job.takeWarnings());
      }
    };
  }

  private static Paging pagingFor(Request request) {
    int wished = request instanceof Request.Run run ? run.wishes().fetchSize() : 0;
    return new Paging(wished > 0 ? Math.min(wished, PAGE_ROWS) : PAGE_ROWS, new RowCodec());
  }

  static ByteBuffer failure(long number, PenstockException error, List<Activity.Warning> warnings) {
    return Wire.write(
        new Wire.Return(number, Reply.Failed.of(error), warnings), ByteBuffer.allocate(0));
  }

  private Reply answer(Request request, Job job, Paging paging) {
    if (request instanceof Request.More) {
      return page(job, null, paging);
    }
    if (request instanceof Request.Run run) {
      return run(run, job, paging);
    }
    if (request instanceof Request.Ask ask) {
      Backend.Answer listed =
          job.start(
              (backend, activity) ->
                  new Backend.Answer(backend.list(ask.question(), activity), -1));
      return page(job, listed.rows(), paging);
    }
    if (request instanceof Request.RunBatch batch) {
      return runBatch(batch, job);
    }
    if (request instanceof Request.Prepare prepare) {
      return job.compute(
          (backend, activity) -> new Reply.Count(backend.prepare(new SqlText(prepare.sql()))));
    }
    if (request instanceof Request.Describe describe) {
      return job.compute(
          (backend, activity) ->
              new Reply.Described(backend.describe(new SqlText(describe.sql())).orElse(null)));
    }
    if (request instanceof Request.Move move) {
      return job.compute(
          (backend, activity) ->
              new Reply.Moved(backend.moveTo(move.catalog(), move.schema(), activity)));
    }
    if (request instanceof Request.Apply apply) {
      // This takes no turn: a commit may be what the running statements wait for.
      return client.use(
          backend -> {
            backend.apply(apply.change());
            return new Reply.Count(0);
          });
    }
    return new Reply.Welcome(facts);
  }

  private static Reply run(Request.Run run, Job job, Paging paging) {
    Backend.Command command = new Backend.Command(new SqlText(run.sql()), run.values(), run.keys());
    Backend.Answer answer =
        job.start((backend, activity) -> backend.run(command, run.wishes(), activity));
    return answer.count() < 0
        ? page(job, answer.rows(), paging)
        : withKeys(new Reply.Count(answer.count()), answer.rows());
  }

  private static Reply runBatch(Request.RunBatch batch, Job job) {
    Backend.Counts counts =
        job.start(
            (backend, activity) -> backend.runBatch(commands(batch), batch.seconds(), activity),
            Backend.Counts::keys);
    PenstockException failure = counts.failure();
    return withKeys(
        new Reply.Counts(counts.kept(), failure == null ? null : Reply.Failed.of(failure)),
        counts.keys());
  }

  private static Reply withKeys(Reply change, @Nullable Pages keys) {
    return keys == null ? change : new Reply.WithKeys(change, keys.columns());
  }

  /** The first page of a result is given that, to describe it. */
  private static Reply page(Job job, @Nullable Pages result, Paging paging) {
    RowCodec rows = paging.rows();
    int[] size = {0};
    boolean last =
        job.take(
            (vectors, row) -> {
              rows.write(vectors, row);
              return ++size[0] < paging.mostRows() && rows.size() < PAGE_BYTES;
            },
            /* fills= */ false);
    return result == null
        ? new Reply.Rows(List.of(), Set.of(), size[0], last)
        : new Reply.Rows(result.columns(), result.identities(), size[0], last);
  }

  private static List<Backend.Command> commands(Request.RunBatch batch) {
    List<Backend.Command> commands = new ArrayList<>();
    SqlText sql = new SqlText("");
    for (Request.Entry entry : batch.entries()) {
      String own = entry.sql();
      sql = own == null ? sql : new SqlText(own);
      commands.add(new Backend.Command(sql, entry.values(), batch.keys()));
    }
    return commands;
  }

  void cancel(long number) {
    client.job(number).ifPresent(Job::cancelWork);
  }

  void stop(long number) {
    client.end(number);
    pagings.remove(number);
  }

  void close() {
    client.close();
  }
}
