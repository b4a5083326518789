package dev.penstock.parser;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** The syntax of a statement. Its queries and expressions are Calcite's nodes. */
public sealed interface Statement {
  /** A part of a statement with the text that it was read from, for the catalog to keep. */
  record Written<T>(T node, String text) {}

  /** What CREATE does when the name is taken. */
  enum IfExists {
    FAIL,
    KEEP,
    REPLACE
  }

  /** A statement that makes a table or a view. */
  sealed interface Creation extends Statement {
    SqlIdentifier name();

    IfExists ifExists();
  }

  /** A statement that changes one table, which exists. */
  sealed interface OnTable extends Statement {
    SqlIdentifier table();
  }

  /** SELECT, VALUES or WITH. */
  record Query(SqlNode query) implements Statement {}

  /** INSERT. The columns are empty if none were named. DEFAULT VALUES is one row of no values. */
  record Insert(SqlIdentifier table, List<SqlIdentifier> columns, boolean byName, SqlNode source)
      implements OnTable {}

  /** INSERT ALL, or INSERT FIRST. */
  record FanOut(boolean firstOnly, List<Route> routes, SqlNode source) implements Statement {}

  /**
   * The tables for the rows that meet a condition. With none they get every row, or after ELSE the
   * rest.
   */
  record Route(@Nullable SqlNode condition, boolean otherwise, List<Branch> branches) {}

  /** An INTO. With no values it takes the source's columns. */
  record Branch(
      SqlIdentifier table, List<SqlIdentifier> columns, boolean byName, List<SqlNode> values) {}

  /**
   * UPDATE, DELETE or MERGE.
   *
   * @param source the tables that the target is joined with, if any
   * @param condition the ON of a MERGE, or else the WHERE
   * @param actions of which the first that applies to a row is taken
   */
  record Change(
      Target target,
      @Nullable SqlNode source,
      @Nullable SqlNode condition,
      List<Action> actions,
      boolean isMerge)
      implements OnTable {
    /** SQL Server's way is to name the target by an alias that it has among the joined tables. */
    @Override
    public SqlIdentifier table() {
      return targetAmongSources().orElse(target.table());
    }

    public Optional<SqlIdentifier> targetAmongSources() {
      return source == null || isMerge ? Optional.empty() : targetIn(source);
    }

    /** The table of this part of FROM that has the target's alias. */
    public Optional<SqlIdentifier> targetIn(SqlNode tables) {
      if (tables instanceof SqlJoin join) {
        return targetIn(join.getLeft()).or(() -> targetIn(join.getRight()));
      }
      return target.alias().getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(tables))
              && SqlUtil.stripAs(tables) instanceof SqlIdentifier name
          ? Optional.of(name)
          : Optional.empty();
    }
  }

  /** The table that a change is made to, and what the statement calls it. */
  record Target(SqlIdentifier table, SqlIdentifier alias) {}

  /** Which sides of a change's join a row has. */
  enum Match {
    BOTH,
    SOURCE_ONLY,
    TARGET_ONLY
  }

  /** What to do with a row: delete it, or give it these values. One with no target is inserted. */
  record Action(
      Match match,
      @Nullable SqlNode condition,
      boolean deletes,
      List<SqlIdentifier> columns,
      List<SqlNode> values) {}

  /** TRUNCATE. */
  record Truncate(SqlIdentifier table) implements OnTable {}

  /** ALTER TABLE, or CREATE INDEX. */
  record AlterTable(SqlIdentifier table, Alteration alteration) implements OnTable {}

  /** ALTER TABLE ... RENAME TO. */
  record RenameTable(SqlIdentifier table, SqlIdentifier newName) implements OnTable {}

  /** COMMENT ON a table or a view, or on one of its columns. */
  record Comment(SqlIdentifier table, @Nullable SqlIdentifier column, SqlNode text)
      implements OnTable {}

  /** DROP INDEX. */
  record DropIndex(SqlIdentifier name, @Nullable SqlIdentifier table, boolean ifExists)
      implements Statement {}

  /**
   * CREATE TABLE. A temporary one is named as in the schema temp. With a query, columns may be
   * missing or have no types.
   */
  record CreateTable(
      SqlIdentifier name,
      IfExists ifExists,
      List<ColumnSpec> columns,
      List<KeySpec> keys,
      @Nullable SqlNode query)
      implements Creation {}

  /** A column of CREATE TABLE. */
  record ColumnSpec(
      SqlIdentifier name,
      @Nullable SqlDataTypeSpec type,
      boolean notNull,
      @Nullable Written<SqlNode> defaultValue,
      @Nullable Identity identity) {}

  /**
   * How an identity column counts.
   *
   * @param always whether a statement may not give the numbers itself
   */
  record Identity(long start, long step, boolean always) {}

  /** A PRIMARY KEY or UNIQUE constraint. */
  record KeySpec(boolean primary, List<SqlIdentifier> columns) {}

  /** CREATE VIRTUAL TABLE. Only one for a destination may list columns. */
  record CreateVirtualTable(
      SqlIdentifier name, IfExists ifExists, List<TypedName> columns, SqlCall source)
      implements Creation {}

  /** CREATE VIEW. */
  record CreateView(
      SqlIdentifier name, IfExists ifExists, List<SqlIdentifier> columns, Written<SqlNode> query)
      implements Creation {}

  /** DROP TABLE, which also drops virtual tables, or DROP VIEW. */
  record Drop(boolean view, boolean ifExists, List<SqlIdentifier> names) implements Statement {}

  /** COPY ... TO. */
  record Copy(SqlNode query, SqlNode path, List<Option> options) implements Statement {}

  /** One of the options that follow a statement in brackets. */
  record Option(SqlIdentifier name, Setting setting) {}

  /** A value, or after ENV the name of the environment variable that holds it. */
  record Setting(SqlNode value, boolean fromEnvironment) {}

  /** ATTACH. */
  record Attach(SqlIdentifier name, IfExists ifExists, Setting url, List<Option> options)
      implements Statement {}

  /** DETACH. */
  record Detach(SqlIdentifier name, boolean ifExists) implements Statement {}

  /** DECLARE, or with no type SET. */
  record Assign(
      SqlIdentifier variable,
      @Nullable SqlDataTypeSpec type,
      boolean secret,
      @Nullable SqlNode value)
      implements Statement {}

  /** ASSERT, with what follows its ELSE. */
  record Assert(Written<SqlNode> condition, @Nullable SqlNode message) implements Statement {}

  /** The condition of a package's IF, WHILE or WHEN. */
  record Test(SqlNode condition) implements Statement {}

  /** RESET BOOKMARK. */
  record ResetBookmark(SqlNode name, boolean ifExists) implements Statement {}

  /** CREATE FUNCTION. */
  record CreateFunction(
      SqlIdentifier name,
      IfExists ifExists,
      List<TypedName> parameters,
      SqlDataTypeSpec result,
      boolean takesNull,
      SqlLiteral body)
      implements Statement {}

  /** A parameter of CREATE FUNCTION, or a column of a virtual table. */
  record TypedName(SqlIdentifier name, SqlDataTypeSpec type) {}

  /** DROP FUNCTION. */
  record DropFunction(SqlIdentifier name, boolean ifExists) implements Statement {}

  /** CALL. */
  record Call(SqlCall procedure) implements Statement {
    public String name() {
      return procedure.getOperator().getName();
    }
  }

  /** EXPLAIN, which with ANALYZE also runs the statement. */
  record Explain(boolean analyze, Format format, Statement statement) implements Statement {
    /** How the flow is drawn. */
    public enum Format {
      TEXT,
      MERMAID
    }
  }

  /** DESCRIBE of a table by its name, or of a query or a call as a query. */
  record Describe(SqlNode subject) implements Statement {}

  /** SHOW TABLES, of the workspace or of an attached database or its schema. */
  record ShowTables(@Nullable SqlIdentifier from) implements Statement {}

  /** SHOW DATABASES. */
  record ShowDatabases() implements Statement {}

  /** The statements that start and end a transaction. */
  enum TransactionControl implements Statement {
    BEGIN,
    COMMIT,
    ROLLBACK
  }
}
