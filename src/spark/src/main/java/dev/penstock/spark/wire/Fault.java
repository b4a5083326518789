package dev.penstock.spark.wire;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.io.Serializable;

/** An error or a warning as plain data. */
public record Fault(String code, String sqlState, String problem, String wayOut)
    implements Serializable {
  public static Fault of(PenstockException error) {
    return new Fault(error.code().name(), error.code().sqlState(), error.problem(), error.wayOut());
  }

  public PenstockException error() {
    return new ErrorCode(code, sqlState).error(problem, wayOut);
  }

  /**
   * Whether it lies with a connection, a machine or an adapter's code, so that another try may not
   * meet it.
   */
  public boolean mayPass() {
    return sqlState.matches("(08|53|57|58).*") || code.equals(EngineErrors.COMPONENT_FAILED.name());
  }
}
