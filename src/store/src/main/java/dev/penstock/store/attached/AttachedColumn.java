package dev.penstock.store.attached;

import dev.penstock.api.Type;
import dev.penstock.store.ColumnDefinition;

/**
 * A column of an attached table or of a native query.
 *
 * @param sql how that database's SQL names it
 */
public record AttachedColumn(ColumnDefinition definition, String sql, Form form) {
  /** What must be known about a column, beyond our type for it, to move its values exactly. */
  public enum Form {
    /** Its values are ours, and compare as ours do. */
    PLAIN,
    /** The database compares it in ways of its own, or it is the text of a type that we lack. */
    OPAQUE,
    /** Text that is filled up with spaces. */
    PADDED,
    /** An instant, which we hold in UTC. */
    ZONED,
    /** A time that is not counted in microseconds. */
    FINE,
    /** SQL Server's datetime, which counts 300ths of a second. */
    TICKS,
    /** A date that the driver reads as NULL where it is all zeros. */
    ZEROABLE,
    /** A number that stands for a boolean. */
    FLAG,
    /** A number with no fixed scale, or with more digits than ours. */
    OPEN,
    /** A number that the server would round or decorate, unless it is asked for as another. */
    RECAST
  }

  public String name() {
    return definition.name();
  }

  /** The type that its values are read as. */
  public Type type() {
    return definition.type().withNullable(true);
  }

  /** What a value is converted to before it is written. Text keeps all of a number's digits. */
  ColumnDefinition asTarget() {
    return form == Form.OPEN
        ? withType(Type.VARCHAR.withNullable(definition.type().nullable())).definition()
        : definition;
  }

  AttachedColumn withType(Type type) {
    return new AttachedColumn(
        new ColumnDefinition(name(), type, definition.defaultSql(), definition.numbering()),
        sql,
        form);
  }
}
