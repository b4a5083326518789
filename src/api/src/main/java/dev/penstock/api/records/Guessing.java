package dev.penstock.api.records;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.guess.DeclaredTypes;
import dev.penstock.api.guess.Notation;

/**
 * What the user has said about a table's columns.
 *
 * @param format the start of the adapter's error codes, such as {@code JSON}
 * @param sampleRows how many records decide the columns; 0 for all
 */
public record Guessing(String format, DeclaredTypes declared, Notation notation, int sampleRows) {
  public Guessing {
    if (sampleRows < 0) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "sample_rows is " + sampleRows + ".", "Give a number of rows, or 0 for all of them.");
    }
  }

  ErrorCode code(String name, String sqlState) {
    return new ErrorCode(format + "_" + name, sqlState);
  }
}
