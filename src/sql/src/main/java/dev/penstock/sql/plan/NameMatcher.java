package dev.penstock.sql.plan;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/**
 * Matches names in any case, as Calcite's own matcher does. Calcite compares each name in a query
 * with every column, several times over, and for a table of thousands that must be quick.
 */
final class NameMatcher implements SqlNameMatcher {
  private static final SqlNameMatcher STOCK = SqlNameMatchers.withCaseSensitive(false);
  private static final int FEW_FIELDS = 32;

  private final IdentityHashMap<RelDataType, Map<String, RelDataTypeField>> fieldsByName =
      new IdentityHashMap<>();

  @Override
  public boolean isCaseSensitive() {
    return false;
  }

  /** Such names differ mostly at their ends. */
  @Override
  public boolean matches(String one, String other) {
    int at = one.length();
    if (at != other.length()) {
      return false;
    }
    while (--at >= 0 && (one.charAt(at) | other.charAt(at)) < 0x80) {
      if ((one.charAt(at) | 0x20) != (other.charAt(at) | 0x20)) {
        return false;
      }
    }
    return one.equalsIgnoreCase(other);
  }

  @Override
  public @Nullable RelDataTypeField field(RelDataType rowType, String name) {
    if (!rowType.isStruct() || rowType.getFieldCount() <= FEW_FIELDS) {
      return STOCK.field(rowType, name);
    }
    return fieldsByName.computeIfAbsent(rowType, NameMatcher::index).get(name);
  }

  private static Map<String, RelDataTypeField> index(RelDataType rowType) {
    Map<String, RelDataTypeField> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    rowType.getFieldList().forEach(field -> fields.putIfAbsent(field.getName(), field));
    return fields;
  }

  @Override
  public <K extends List<String>, V> @Nullable V get(
      Map<K, V> map, List<String> prefixNames, List<String> names) {
    return STOCK.get(map, prefixNames, names);
  }

  @Override
  public String bestString() {
    return STOCK.bestString();
  }

  @Override
  public int frequency(Iterable<String> names, String name) {
    return STOCK.frequency(names, name);
  }

  @Override
  public Set<String> createSet() {
    return STOCK.createSet();
  }
}
