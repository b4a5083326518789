package dev.penstock.sql.listing;

import dev.penstock.api.Type;
import java.sql.DatabaseMetaData;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values under the names of a {@link Layout}'s columns. Each layout takes those that it has. */
final class Row {
  private final Map<String, Object> values = new HashMap<>();

  Row with(String column, @Nullable Object value) {
    if (value != null) {
      values.put(column, value);
    }
    return this;
  }

  /** Describes a type, under each of the names that JDBC has for its parts. */
  Row typed(Type type) {
    int size = TypeFacts.size(type);
    Integer radix = type.isNumeric() ? 10 : null;
    Integer scale = TypeFacts.hasScale(type) ? TypeFacts.scale(type) : null;
    Integer bytes = TypeFacts.bytes(type);
    return with("DATA_TYPE", TypeFacts.code(type.kind()))
        .with("TYPE_NAME", TypeFacts.name(type))
        .with("COLUMN_SIZE", size)
        .with("PRECISION", size)
        .with("LENGTH", bytes)
        .with("CHAR_OCTET_LENGTH", bytes)
        .with("DECIMAL_DIGITS", scale)
        .with("SCALE", scale)
        .with("NUM_PREC_RADIX", radix)
        .with("RADIX", radix)
        .nullable(type.nullable());
  }

  Row nullable(boolean nullable) {
    return with(
            "NULLABLE", nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls)
        .with("IS_NULLABLE", yesOrNo(nullable));
  }

  static String yesOrNo(boolean answer) {
    return answer ? "YES" : "NO";
  }

  @Nullable Object get(String column) {
    return values.get(column);
  }
}
