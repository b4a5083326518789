package dev.penstock.jdbc.wire;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.store.Home;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the server answers. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "reply")
@JsonSubTypes({
  @JsonSubTypes.Type(Reply.Welcome.class),
  @JsonSubTypes.Type(Reply.Count.class),
  @JsonSubTypes.Type(Reply.Described.class),
  @JsonSubTypes.Type(Reply.Rows.class),
  @JsonSubTypes.Type(Reply.Counts.class),
  @JsonSubTypes.Type(Reply.Moved.class),
  @JsonSubTypes.Type(Reply.WithKeys.class),
  @JsonSubTypes.Type(Reply.Failed.class)
})
public sealed interface Reply {
  /** Whether rows are left, for {@link Request.More} to fetch. */
  default boolean leavesRows() {
    return false;
  }

  /** To a hello. */
  record Welcome(Backend.Facts facts) implements Reply {}

  /** Of rows that were changed, or of parameters; 0 where there is nothing to count. */
  record Count(long count) implements Reply {}

  /** To a request to describe. */
  record Described(Backend.@Nullable Description description) implements Reply {}

  /**
   * Rows, whose bytes follow the message.
   *
   * @param columns given only with the first rows of a result, as are its identities
   */
  record Rows(List<Column> columns, Set<Integer> identities, int size, boolean last)
      implements Reply {
    @Override
    public boolean leavesRows() {
      return !last;
    }
  }

  /**
   * The reply to a change that has generated keys. They come apart, so that no cancel can hide that
   * it landed.
   */
  record WithKeys(Reply change, List<Column> columns) implements Reply {
    @Override
    public boolean leavesRows() {
      return true;
    }
  }

  /** To a change of the default catalog or schema. */
  record Moved(Home home) implements Reply {}

  /** To a batch. */
  record Counts(List<Long> kept, @Nullable Failed failure) implements Reply {}

  /** An error, without its causes. */
  record Failed(ErrorCode code, String problem, String wayOut) implements Reply {
    public static Failed of(PenstockException error) {
      return new Failed(error.code(), error.problem(), error.wayOut());
    }

    public PenstockException toError() {
      return code.error(problem, wayOut);
    }
  }
}
