package dev.penstock.control.files;

import dev.penstock.api.LogProvider;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.parser.Statement;

/**
 * What a statement means to the package that runs it.
 *
 * @param subject the variable that it declares or sets, or else empty
 */
public record Action(Kind kind, String subject) {
  /** The name of the procedure that runs a package. */
  public static final String RUN_PACKAGE = "run_package";

  /** How a statement is run, and what a later run does about it. */
  public enum Kind {
    /** ATTACH or DETACH. It serves the process that runs it, so every run repeats it. */
    CONNECTION,
    /** The CALL of a log provider, which every run repeats too. */
    LOGGING,
    DECLARATION,
    SECRET_DECLARATION,
    ASSIGNMENT,
    /** It changes nothing. */
    LOOK,
    BEGIN,
    COMMIT,
    ROLLBACK,
    /** It changes a database, in a transaction. */
    CHANGE,
    /** It may change what no transaction covers, such as a file. */
    EFFECT,
    CHILD_PACKAGE
  }

  static Action of(Statement statement, ComponentRegistry components) {
    if (statement instanceof Statement.Assign assign) {
      Kind kind =
          assign.type() == null
              ? Kind.ASSIGNMENT
              : assign.secret() ? Kind.SECRET_DECLARATION : Kind.DECLARATION;
      return new Action(kind, Names.key(assign.variable().getSimple()));
    }
    return new Action(kindOf(statement, components), "");
  }

  private static Kind kindOf(Statement statement, ComponentRegistry components) {
    if (statement instanceof Statement.TransactionControl control) {
      return Kind.valueOf(control.name());
    }
    if (statement instanceof Statement.Attach || statement instanceof Statement.Detach) {
      return Kind.CONNECTION;
    }
    if (statement instanceof Statement.Call call) {
      if (call.name().equalsIgnoreCase(RUN_PACKAGE)) {
        return Kind.CHILD_PACKAGE;
      }
      return components.find(call.name()).filter(type -> type.is(LogProvider.class)).isPresent()
          ? Kind.LOGGING
          : Kind.EFFECT;
    }
    if (statement instanceof Statement.Explain explain) {
      return explain.analyze() ? kindOf(explain.statement(), components) : Kind.LOOK;
    }
    boolean looks =
        statement instanceof Statement.Query
            || statement instanceof Statement.Test
            || statement instanceof Statement.Assert
            || statement instanceof Statement.Describe
            || statement instanceof Statement.ShowTables
            || statement instanceof Statement.ShowDatabases;
    return looks ? Kind.LOOK : statement instanceof Statement.Copy ? Kind.EFFECT : Kind.CHANGE;
  }

  public boolean declares() {
    return kind == Kind.DECLARATION || kind == Kind.SECRET_DECLARATION;
  }

  /** Whether it may do something that must not be done twice. */
  public boolean mayWork() {
    return kind == Kind.CHANGE || kind == Kind.EFFECT;
  }
}
