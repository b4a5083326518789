package dev.penstock.api;

import java.util.List;
import java.util.Optional;

/** What a component declares its columns to, and reports its problems to. */
public interface Binder {
  /** All the columns of an input. Asking for them stops the planner from trimming any. */
  List<Column> inputs(int input);

  /**
   * The columns of the first input, for an {@link AsyncTransform} whose outputs start with a copy
   * of each. In a run they are only those that the statement uses.
   */
  List<Column> carried();

  /** Finds a column of an input by name, in any case. A missing one ends the bind as broken. */
  Column input(int input, String name);

  /** Finds a column of the first input. */
  default Column input(String name) {
    return input(0, name);
  }

  /**
   * Finds a column of the first input that can be read as this type: for any integer type an
   * integer, for REAL and DOUBLE a number, and else one of the same kind. Another ends the bind.
   */
  default Column input(String name, Type type) {
    Column column = input(name);
    Type found = column.type();
    boolean suits =
        type.isInteger()
            ? found.isInteger()
            : type.isFloating() ? found.isNumeric() : found.kind() == type.kind();
    if (!suits) {
      throw ErrorCode.WRONG_TYPE.error(
          "column " + column.name() + " is " + found + ", not " + type + ".",
          "Name another, or convert it with CAST(... AS " + type + ").");
    }
    return column;
  }

  /** Declares the next output column. */
  Column output(String name, Type type);

  /** Declares an output of a {@link Transform} that takes the name and the place of an input. */
  Column replace(Column input, Type type);

  /**
   * What a run wants of a source; empty during planning. When it is present the source need declare
   * only these columns, and so need not look at its data again to find them.
   */
  Optional<Scan> scan();

  /**
   * Whether a source was given a bookmark. Its files may then be many, half written or not there
   * yet, and planning should look at few and bear with that.
   */
  default boolean hasBookmark() {
    return false;
  }

  /**
   * Says that a source which guesses its columns found no rows to guess from. A virtual table then
   * keeps its own.
   */
  void foundNoRows();

  /** Reports a problem and carries on, so that the worst of several can be shown. */
  void report(Status status, PenstockException problem);
}
