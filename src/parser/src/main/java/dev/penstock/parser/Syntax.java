package dev.penstock.parser;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Builds the nodes for Penstock's own productions. Only the generated grammar calls this. */
public final class Syntax {
  /** The function that marks a distance of a GROUPS frame, by adding nothing to it. */
  public static final String GROUPS_MARK = "$groups";

  /** The source that {@code FROM 'file'} calls, which stands for the reader of such files. */
  public static final String ANY_FILE = "$file";

  /**
   * As in PostgreSQL, it binds less tightly than + and more than LIKE. Calcite's binds as * does.
   */
  public static final SqlBinaryOperator CONCAT =
      new SqlBinaryOperator("||", SqlKind.OTHER, 36, true, null, null, null);

  private static final int LONGEST_TYPE = 1_000_000_000;
  private static final int PLAIN_DECIMAL_SCALE = 9;
  private static final String ZONE_FUNCTION = "convert_timezone";
  private static final Pattern TIME_UNIT =
      Pattern.compile("(?i)(year|quarter|month|week|day|hour|minute|(milli|micro)?second)s?");

  private Syntax() {}

  /** An error found inside the grammar, which knows its position but not its file. */
  static final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final PenstockException problem;
    final SqlParserPos position;

    Mistake(SqlParserPos position, PenstockException problem) {
      super(problem);
      this.problem = problem;
      this.position = position;
    }
  }

  /** The term before a postfix operator, which must not itself be an operator. */
  public static SqlNode operand(Object term, SqlParserPos position) {
    if (term instanceof SqlNode node) {
      return node;
    }
    throw new Mistake(
        position,
        SourceText.SYNTAX_ERROR.error(
            "it is not clear what this applies to.", "Put that in brackets."));
  }

  /**
   * Timestamps have no zone, so one AT TIME ZONE starts from UTC. With two in a row the first says
   * which zone the time is in, as it does in SQL Server and PostgreSQL.
   */
  public static SqlNode atTimeZone(SqlNode timestamp, SqlNode zone, SqlParserPos position) {
    if (timestamp instanceof SqlCall first
        && first.getOperator().getName().equals(ZONE_FUNCTION)
        && first.operand(0).getParserPosition().equals(SqlParserPos.ZERO)) {
      return call(ZONE_FUNCTION, position, first.operand(1), zone, first.operand(2));
    }
    return call(
        ZONE_FUNCTION,
        position,
        SqlLiteral.createCharString("UTC", SqlParserPos.ZERO),
        zone,
        timestamp);
  }

  public static boolean isTimeUnit(String word) {
    return TIME_UNIT.matcher(word).matches();
  }

  public static SqlNode interval(
      SqlNode amount, String unit, boolean negative, SqlParserPos position) {
    SqlNode interval =
        call("to_interval", position, amount, SqlLiteral.createCharString(unit, position));
    return negative ? SqlStdOperatorTable.UNARY_MINUS.createCall(position, interval) : interval;
  }

  /** A path that stands for a table. */
  public static SqlNode fileTable(SqlNode path) {
    SqlParserPos position = path.getParserPosition();
    return SqlStdOperatorTable.COLLECTION_TABLE.createCall(
        position, call(ANY_FILE, position, path));
  }

  private static SqlCall call(String function, SqlParserPos position, SqlNode... operands) {
    return new SqlUnresolvedFunction(
            new SqlIdentifier(function, position),
            null,
            null,
            null,
            null,
            SqlFunctionCategory.USER_DEFINED_FUNCTION)
        .createCall(position, operands);
  }

  /** A type by any of its names. A precision or scale that was not written is -1. */
  public static SqlTypeNameSpec type(
      SqlIdentifier name, int precision, int scale, SqlParserPos position) {
    SqlTypeName type = typeNamed(name.getSimple().toUpperCase(Locale.ROOT));
    if (type == null) {
      throw new Mistake(
          position,
          ErrorCode.WRONG_TYPE.error(
              "there is no type " + name + ".",
              "Choose from: BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE, VARCHAR, VARBINARY, DATE, TIME, TIMESTAMP."));
    }
    boolean sized =
        type == SqlTypeName.DECIMAL || type == SqlTypeName.VARCHAR || type == SqlTypeName.VARBINARY;
    int most = type == SqlTypeName.DECIMAL ? Type.MAX_DECIMAL_DIGITS : LONGEST_TYPE;
    if (sized
        && (precision == 0
            || precision > most
            || scale > (type == SqlTypeName.DECIMAL ? precision : -1))) {
      throw new Mistake(
          position,
          ErrorCode.WRONG_TYPE.error(
              "that is not a size for " + type + ".",
              "Give 1 to "
                  + most
                  + (type == SqlTypeName.DECIMAL ? " digits, and a scale no larger." : ".")));
    }
    if (type == SqlTypeName.DECIMAL && precision < 0) {
      return new SqlBasicTypeNameSpec(type, Type.MAX_DECIMAL_DIGITS, PLAIN_DECIMAL_SCALE, position);
    }
    return sized && precision > 0
        ? new SqlBasicTypeNameSpec(
            type, precision, scale < 0 ? RelDataType.SCALE_NOT_SPECIFIED : scale, position)
        : new SqlBasicTypeNameSpec(type, position);
  }

  private static @Nullable SqlTypeName typeNamed(String name) {
    return switch (name) {
      case "BOOLEAN", "BOOL", "BIT" -> SqlTypeName.BOOLEAN;
      case "TINYINT" -> SqlTypeName.TINYINT;
      case "SMALLINT" -> SqlTypeName.SMALLINT;
      case "INTEGER", "INT" -> SqlTypeName.INTEGER;
      case "BIGINT" -> SqlTypeName.BIGINT;
      case "DECIMAL", "DEC", "NUMERIC" -> SqlTypeName.DECIMAL;
      case "REAL" -> SqlTypeName.REAL;
      case "DOUBLE", "FLOAT" -> SqlTypeName.DOUBLE;
      case "VARCHAR", "NVARCHAR", "CHAR", "NCHAR", "CHARACTER", "TEXT", "NTEXT", "CLOB", "STRING" ->
          SqlTypeName.VARCHAR;
      case "VARBINARY", "BINARY", "BLOB" -> SqlTypeName.VARBINARY;
      case "DATE" -> SqlTypeName.DATE;
      case "TIME" -> SqlTypeName.TIME;
      case "TIMESTAMP", "DATETIME", "DATETIME2", "SMALLDATETIME" -> SqlTypeName.TIMESTAMP;
      default -> null;
    };
  }
}
