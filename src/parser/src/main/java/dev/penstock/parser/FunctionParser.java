package dev.penstock.parser;

import dev.penstock.parser.grammar.Grammar;
import java.util.List;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;

/** Reads CREATE FUNCTION, after those words. */
final class FunctionParser {
  private FunctionParser() {}

  static Statement create(TokenReader in, Statement.IfExists ifExists) {
    SqlIdentifier name = in.name();
    List<Statement.TypedName> parameters =
        in.skips("(", ")")
            ? List.of()
            : in.bracketed(() -> new Statement.TypedName(in.name(), in.parse(Grammar::DataType)));
    in.expect("RETURNS");
    SqlDataTypeSpec result = in.parse(Grammar::DataType);
    boolean takesNull = takesNull(in);
    SqlLiteral body = in.skips("AS") ? in.code() : null;
    in.expect("LANGUAGE", "JAVA");
    takesNull |= takesNull(in);
    if (body == null) {
      in.expect("AS");
      body = in.code();
    }
    return new Statement.CreateFunction(name, ifExists, parameters, result, takesNull, body);
  }

  private static boolean takesNull(TokenReader in) {
    in.skips("RETURNS", "NULL", "ON", "NULL", "INPUT");
    return in.skips("CALLED", "ON", "NULL", "INPUT");
  }
}
