package dev.penstock.sql;

/** The one check that every table, function and statement passes when it is bound. */
@FunctionalInterface
public interface Permissions {
  Permissions ALL = (action, name) -> {};

  Permissions READ_ONLY =
      (action, name) -> {
        if (action != Action.READ_TABLE
            && action != Action.USE_FUNCTION
            && action != Action.LIST_DATABASE) {
          throw SqlErrors.READ_ONLY.error(
              "the connection is read-only, and this statement would change something ("
                  + name
                  + ").",
              "Call setReadOnly(false) on the connection first.");
        }
      };

  /** What a statement asks to do. */
  enum Action {
    READ_TABLE,
    USE_FUNCTION,
    /** To see an attached database and its schemas in a listing. */
    LIST_DATABASE,
    CHANGE_ROWS,
    DEFINE_TABLE,
    DEFINE_FUNCTION,
    WRITE_FILE,
    ATTACH_DATABASE,
    CALL_PROCEDURE
  }

  /** Throws if the action on the table or function of this name is not allowed. */
  void check(Action action, String name);
}
