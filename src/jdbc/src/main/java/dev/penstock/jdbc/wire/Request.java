package dev.penstock.jdbc.wire;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.jdbc.backend.Question;
import dev.penstock.parser.Parameter;
import dev.penstock.sql.statement.KeyRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the driver asks. Each request but {@link Cancel} and {@link Stop} gets one reply. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "request")
@JsonSubTypes({
  @JsonSubTypes.Type(Request.Hello.class),
  @JsonSubTypes.Type(Request.Prepare.class),
  @JsonSubTypes.Type(Request.Describe.class),
  @JsonSubTypes.Type(Request.Run.class),
  @JsonSubTypes.Type(Request.RunBatch.class),
  @JsonSubTypes.Type(Request.Ask.class),
  @JsonSubTypes.Type(Request.More.class),
  @JsonSubTypes.Type(Request.Cancel.class),
  @JsonSubTypes.Type(Request.Stop.class),
  @JsonSubTypes.Type(Request.Move.class),
  @JsonSubTypes.Type(Request.Apply.class)
})
public sealed interface Request {
  /** Opens the session, if this is the first, and shows that the server is there. */
  record Hello() implements Request {}

  /** See {@link Backend#prepare}. */
  record Prepare(String sql) implements Request {}

  /** See {@link Backend#describe}. */
  record Describe(String sql) implements Request {}

  /** See {@link Backend#run}. */
  record Run(String sql, List<Parameter> values, @Nullable KeyRequest keys, Backend.Wishes wishes)
      implements Request {}

  /** See {@link Backend#runBatch}. */
  record RunBatch(List<Entry> entries, @Nullable KeyRequest keys, int seconds) implements Request {}

  /** A command of a batch. With no SQL, it has that of the one before. */
  record Entry(@Nullable String sql, List<Parameter> values) {}

  /** See {@link Backend#list}. */
  record Ask(Question question) implements Request {}

  /** The next rows of the result that was started under the same number. */
  record More() implements Request {}

  /** Cancels the statement that was started under the same number. It keeps any keys. */
  record Cancel() implements Request {}

  /** Stops and forgets what was started under the same number. */
  record Stop() implements Request {}

  /** See {@link Backend#moveTo}. */
  record Move(@Nullable String catalog, @Nullable String schema) implements Request {}

  /** See {@link Backend#apply}. */
  record Apply(Backend.Switch change) implements Request {}
}
