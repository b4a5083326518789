package dev.penstock.api.records;

import dev.penstock.api.BadRow;
import dev.penstock.api.ErrorCode;
import java.util.function.Supplier;

/** Takes the records of a file, in order. */
public interface RecordSink {
  /**
   * Takes a record, which is lent for this call only.
   *
   * @param raw gives its text in the file
   */
  void accept(long line, Fields fields, Supplier<String> raw);

  /** Takes text that is not a record. */
  void reject(BadRow row);

  /** Tells the user something. Only a run's first warning of each code is shown. */
  default void warn(ErrorCode code, String message) {}

  /** Whether the reader should go on. */
  default boolean wantsMore() {
    return true;
  }

  /** Whether the reader may leave out the fields of this name. */
  default boolean skips(String name) {
    return false;
  }
}
