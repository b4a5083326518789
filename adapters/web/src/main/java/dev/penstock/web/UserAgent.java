package dev.penstock.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Plugin;
import dev.penstock.api.Property;
import dev.penstock.api.Step;
import dev.penstock.api.Transform;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.List;

/** Adds what a User-Agent header says of its sender. */
@Plugin(
    name = "user_agent",
    doc = "Adds the browser, system and device, and whether it is a bot.",
    selfContained = true)
public record UserAgent(
    @Property(doc = "the column that holds the header", orElse = "cs_user_agent") String column,
    @Property(doc = "what the added names start with", orElse = "") String prefix)
    implements Transform {
  // Matching takes time that grows faster than the length, and a stranger chooses the text.
  private static final int MOST_BYTES_READ = 512;
  private static final int MOST_REMEMBERED = 20_000;

  /** The agents that this run has met lately, since each new one costs a thousand patterns. */
  private record Known(LoadingCache<String, Agent> agents) {
    Known() {
      this(
          CacheBuilder.newBuilder()
              .maximumSize(MOST_REMEMBERED)
              .build(CacheLoader.from(Agent::parse)));
    }
  }

  @Override
  public Step bind(Binder binder) {
    Column header = binder.input(column);
    if (header.type().kind() != Type.Kind.VARCHAR) {
      throw ErrorCode.WRONG_TYPE.error(
          "column " + header.name() + " is " + header.type() + ", not text.",
          "Name the column that holds the User-Agent header.");
    }
    List<Column> texts =
        Agent.TEXT_NAMES.stream().map(name -> binder.output(prefix + name, Type.VARCHAR)).toList();
    Column isBot = binder.output(prefix + "is_bot", Type.BOOLEAN);
    return (batch, task) -> {
      Known known = task.shared(Known.class, Known::new);
      Vector headers = batch.vector(header);
      for (int row = 0; row < batch.size(); row++) {
        task.checkCancelled();
        String text = headers.isNull(row) ? "" : beginning(headers, row);
        if (!text.isBlank() && !text.equals("-")) {
          Agent agent = known.agents().getUnchecked(text);
          for (int part = 0; part < texts.size(); part++) {
            batch.vector(texts.get(part)).borrow(row, agent.texts(), part);
          }
          batch.vector(isBot).setBoolean(row, agent.isBot());
        }
      }
    };
  }

  @Override
  public boolean isRowWise() {
    return true;
  }

  private static String beginning(Vector headers, int row) {
    int length = Math.min(headers.length(row), MOST_BYTES_READ);
    return new String(headers.bytes(row), headers.start(row), length, UTF_8);
  }
}
