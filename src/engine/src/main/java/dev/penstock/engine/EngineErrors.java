package dev.penstock.engine;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;

/** The codes of the engine's errors and warnings. */
public final class EngineErrors {
  public static final ErrorCode CANCELLED = new ErrorCode("CANCELLED", "57014");
  public static final ErrorCode TIMED_OUT = new ErrorCode("TIMED_OUT", "57014");
  public static final ErrorCode OUT_OF_MEMORY = new ErrorCode("OUT_OF_MEMORY", "53200");
  public static final ErrorCode SPILL_FAILED = new ErrorCode("SPILL_FAILED", "53100");
  public static final ErrorCode TOO_COMPLEX = new ErrorCode("TOO_COMPLEX", "54001");
  public static final ErrorCode COMPONENT_FAILED = new ErrorCode("COMPONENT_FAILED", "38000");
  public static final ErrorCode NEEDS_NEW_METADATA = new ErrorCode("NEEDS_NEW_METADATA", "42P16");
  public static final ErrorCode DUPLICATE_COLUMN = new ErrorCode("DUPLICATE_COLUMN", "42701");
  public static final ErrorCode UNKNOWN_ARGUMENT = new ErrorCode("UNKNOWN_ARGUMENT", "42883");
  public static final ErrorCode BAD_CAST = new ErrorCode("BAD_CAST", "22018");
  public static final ErrorCode TEXT_TOO_LONG = new ErrorCode("TEXT_TOO_LONG", "22001");
  public static final ErrorCode DIVISION_BY_ZERO = new ErrorCode("DIVISION_BY_ZERO", "22012");
  public static final ErrorCode TOO_MANY_ROWS = new ErrorCode("TOO_MANY_ROWS", "21000");
  public static final ErrorCode REJECT_LIMIT = new ErrorCode("REJECT_LIMIT", "22000");
  public static final ErrorCode ROWS_SKIPPED = new ErrorCode("ROWS_SKIPPED", "01000");
  public static final ErrorCode JAVA_ERROR = new ErrorCode("JAVA_ERROR", "42P13");
  public static final ErrorCode ADAPTER_BROKEN = new ErrorCode("ADAPTER_BROKEN", "39000");
  public static final ErrorCode ADAPTER_NAME_TAKEN = new ErrorCode("ADAPTER_NAME_TAKEN", "42723");
  public static final ErrorCode COMPONENT_TOO_OLD = new ErrorCode("COMPONENT_TOO_OLD", "55000");
  public static final ErrorCode UPGRADE_FAILED = new ErrorCode("UPGRADE_FAILED", "55000");

  public static final ErrorCode OUTPUT = new ErrorCode("OUTPUT", "01000");

  private EngineErrors() {}

  /** For a component that has broken the rules of the api. The deed follows its name. */
  public static PenstockException misbehaved(String component, String deed) {
    return COMPONENT_FAILED.error(component + " " + deed + ".", "This is a fault in its code.");
  }

  /** Words anything that was thrown for the user, naming what was running. */
  public static PenstockException explain(String component, Throwable thrown) {
    if (thrown instanceof PenstockException known) {
      return known;
    }
    if (thrown instanceof OutOfMemoryError) {
      return OUT_OF_MEMORY.error(
          component + " ran out of memory.",
          "Give Java a larger heap, as with JAVA_OPTS=-Xmx4g.",
          thrown);
    }
    if (thrown instanceof StackOverflowError) {
      return TOO_COMPLEX.error(
          "the statement is nested too deeply.", "Cut it into several statements.", thrown);
    }
    return COMPONENT_FAILED.error(
        component + " failed: " + thrown,
        "This is a fault in its code. The option --stack-trace shows where.",
        thrown);
  }

  public static PenstockException cancelled() {
    return CANCELLED.error("the statement was cancelled.", "It changed nothing.");
  }

  /** The error with more to its way out. The text starts with what sets it apart. */
  public static PenstockException adding(PenstockException error, String more) {
    return error.code().error(error.problem(), (error.wayOut() + more).strip(), error);
  }
}
