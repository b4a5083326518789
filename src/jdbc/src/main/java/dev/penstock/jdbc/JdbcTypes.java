package dev.penstock.jdbc;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.jdbc.backend.Backend;
import dev.penstock.sql.listing.TypeFacts;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** Describes the columns of results and the parameters of statements. */
public final class JdbcTypes {
  private JdbcTypes() {}

  /** The class that {@code getObject} gives. */
  static Class<?> javaClass(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.class;
      case TINYINT, SMALLINT, INTEGER -> Integer.class;
      case BIGINT -> Long.class;
      case DECIMAL -> BigDecimal.class;
      case REAL -> Float.class;
      case DOUBLE -> Double.class;
      case VARCHAR -> String.class;
      case VARBINARY -> byte[].class;
      case DATE -> Date.class;
      case TIME -> Time.class;
      case TIMESTAMP -> Timestamp.class;
      case INTERVAL_DAY -> Duration.class;
      case INTERVAL_MONTH -> Period.class;
    };
  }

  static Meta.Signature signature(List<Column> columns, Set<Integer> identities) {
    List<ColumnMetaData> described =
        IntStream.range(0, columns.size())
            .mapToObj(
                position ->
                    describe(
                        position,
                        columns.get(position),
                        identities.contains(position),
                        ColumnMetaData.Rep.OBJECT,
                        TypeFacts.size(columns.get(position).type())))
            .toList();
    return Meta.Signature.create(
        described, "", List.of(), Meta.CursorFactory.ARRAY, Meta.StatementType.SELECT);
  }

  /** The representation tells Avatica's own accessors what objects to expect. */
  public static ColumnMetaData describe(
      int position,
      Column column,
      boolean isIdentity,
      ColumnMetaData.Rep representation,
      int precision) {
    Type type = column.type();
    int signAndPoint = 2;
    return new ColumnMetaData(
        position,
        isIdentity,
        /* caseSensitive= */ type.kind() == Type.Kind.VARCHAR,
        /* searchable= */ true,
        /* currency= */ false,
        type.nullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
        /* signed= */ type.isNumeric(),
        /* displaySize= */ type.kind() == Type.Kind.BOOLEAN
            ? "false".length()
            : TypeFacts.size(type) + (type.isNumeric() ? signAndPoint : 0),
        column.name(),
        column.name(),
        /* schemaName= */ "",
        precision,
        TypeFacts.scale(type),
        /* tableName= */ "",
        /* catalogName= */ "",
        ColumnMetaData.scalar(TypeFacts.code(type.kind()), TypeFacts.name(type), representation),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        javaClass(type).getName());
  }

  /**
   * A parameter whose type the statement does not imply is described as text, which fits anywhere.
   */
  public static List<Type> parameterTypes(int count, Optional<Backend.Description> description) {
    return description
        .map(Backend.Description::parameters)
        .filter(types -> types.size() == count)
        .orElse(Collections.nCopies(count, Type.VARCHAR));
  }

  public static AvaticaParameter parameter(Type type) {
    return new AvaticaParameter(
        type.isNumeric(),
        TypeFacts.size(type),
        TypeFacts.scale(type),
        TypeFacts.code(type.kind()),
        TypeFacts.name(type),
        javaClass(type).getName(),
        "?");
  }
}
