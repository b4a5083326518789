package dev.penstock.sql;

import dev.penstock.api.Column;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Constant;
import java.util.List;

/**
 * The attendant of a session that only checks statements. Its flows are validated and never run,
 * and only its own scratch workspace takes definitions.
 */
public interface Rehearser extends Attendant {
  /** For a statement that cannot even be tried on stand-ins. */
  ErrorCode NOT_KNOWN = new ErrorCode("NOT_KNOWN", "55000");

  /** Whether a stand-in has been given out for the statement. */
  boolean hasGuessed();

  /** A value in place of one that only reading rows or running a user's code could give. */
  Constant standIn(Type type);

  /** Hears the columns of a query. */
  void gives(List<Column> columns);

  /** Hears that a table in an attached database would have been made, replaced or dropped. */
  void leavesUndone(String table);
}
