package dev.penstock.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/** Builds the tree of fields that a footer lists depth first. */
final class SchemaReader {
  static final int MOST_COLUMNS = 20_000;
  private static final int DEEPEST = 100;

  private final Iterator<SchemaElement> elements;
  private final Map<String, String> notes;
  private final boolean julian;
  private final List<Leaf> leaves = new ArrayList<>();

  SchemaReader(List<SchemaElement> elements, Map<String, String> notes) {
    this.elements = elements.iterator();
    this.notes = notes;
    julian =
        notes.containsKey("org.apache.spark.legacyDateTime")
            || notes.getOrDefault("org.apache.spark.version", "").startsWith("2.");
  }

  List<Field> columns() {
    List<Field> columns = children(elements.next(), 0, 0, 1);
    ParquetErrors.require(!elements.hasNext(), "its schema is not a tree");
    return columns;
  }

  int leafCount() {
    return leaves.size();
  }

  private List<Field> children(SchemaElement parent, int definition, int repetition, int depth) {
    if (depth > DEEPEST) {
      throw ParquetErrors.PAST_LIMIT.error(
          "its schema is more than " + DEEPEST + " levels deep.", "Write it flatter.");
    }
    ParquetErrors.require(parent.num_children > 0, "its schema has a group with no columns");
    List<Field> children = new ArrayList<>();
    while (children.size() < parent.num_children) {
      SchemaElement element = elements.next();
      boolean repeated = element.repetition_type == FieldRepetitionType.REPEATED;
      boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
      int present = definition + (repeated || optional ? 1 : 0);
      int repeats = repetition + (repeated ? 1 : 0);
      int first = leaves.size();
      List<Field> below = List.of();
      if (element.num_children > 0 || !element.isSetType()) {
        below = children(element, present, repeats, depth + 1);
      } else {
        leaves.add(leaf(element, present, repeats, depth));
      }
      children.add(
          new Field(
              element.name,
              shape(element, below),
              repeated,
              present,
              repeats,
              below,
              List.copyOf(leaves.subList(first, leaves.size()))));
    }
    return children;
  }

  private Leaf leaf(SchemaElement element, int definition, int repetition, int depth) {
    if (leaves.size() == MOST_COLUMNS) {
      throw ParquetErrors.PAST_LIMIT.error(
          "it has more than 20,000 columns.", "Write it with fewer.");
    }
    PrimitiveType stored =
        new PrimitiveType(
            Repetition.OPTIONAL, storedAs(element), element.type_length, element.name);
    String note = depth == 1 ? notes.getOrDefault(StoredColumn.TYPE_NOTE + element.name, "") : "";
    return new Leaf(
        leaves.size(),
        new ColumnDescriptor(new String[] {element.name}, stored, repetition, definition),
        new Decoder(Meaning.of(element, note), julian));
  }

  static PrimitiveTypeName storedAs(SchemaElement element) {
    String name = element.type.name();
    return name.equals("BYTE_ARRAY") ? PrimitiveTypeName.BINARY : PrimitiveTypeName.valueOf(name);
  }

  private static Field.Shape shape(SchemaElement element, List<Field> children) {
    if (children.isEmpty()) {
      return Field.Shape.VALUE;
    }
    if (children.size() > 1 || !children.get(0).repeated()) {
      return Field.Shape.STRUCT;
    }
    boolean annotated = element.isSetLogicalType();
    boolean map =
        element.converted_type == ConvertedType.MAP
            || element.converted_type == ConvertedType.MAP_KEY_VALUE
            || (annotated && element.logicalType.isSetMAP());
    if (map && children.get(0).children().size() == 2) {
      return Field.Shape.MAP;
    }
    return map
            || element.converted_type == ConvertedType.LIST
            || (annotated && element.logicalType.isSetLIST())
        ? Field.Shape.LIST
        : Field.Shape.STRUCT;
  }
}
