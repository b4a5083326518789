package dev.penstock.xml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.penstock.api.guess.ColumnNames;
import dev.penstock.api.records.Field;
import dev.penstock.api.records.Fields;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes fields of a row's attributes and children. Children that repeat become a JSON array. */
final class Flattener {
  private static final JsonFactory JSON = new JsonFactory();

  private final Set<String> lists;
  private final Optional<Set<String>> newLists;
  private final Fields fields = new Fields();

  /**
   * For one thread.
   *
   * @param lists the keys of the children that are known to repeat
   * @param newLists where to note others that do, while the columns are still open to change
   */
  Flattener(Set<String> lists, Optional<Set<String>> newLists) {
    this.lists = lists;
    this.newLists = newLists;
  }

  /** The fields of a row, valid until the next call. */
  Fields of(Element row) {
    fields.clear();
    add(row, "", "");
    return fields;
  }

  private void add(Element element, String key, String name) {
    boolean isRow = key.isEmpty();
    if (element.hasOwnValue()) {
      String value = element.value();
      if (!isRow || (value != null && !value.isBlank())) {
        fields.add(
            key,
            isRow ? XmlNames.column(element.name) : name,
            value,
            element.isMixed() || (element.isMarkedAsText() && value != null && !value.isBlank())
                ? Field.Form.TEXT
                : Field.Form.UNTYPED);
      }
    }
    for (Element.Attribute attribute : element.attributes) {
      fields.add(
          key + "/@" + attribute.name(),
          Fields.nested(name, XmlNames.column(attribute.name())),
          attribute.value(),
          Field.Form.UNTYPED);
    }
    // A row with stray text among its children still has them as columns.
    if (!element.children.isEmpty() && (isRow || !element.isMixed())) {
      element
          .childrenByName()
          .forEach(
              (child, group) ->
                  addGroup(group, key + "/" + child, Fields.nested(name, XmlNames.column(child))));
    }
  }

  private void addGroup(List<Element> group, String key, String name) {
    boolean isNew = group.size() > 1 && newLists.isPresent();
    if (isNew) {
      newLists.get().add(key);
    }
    if (isNew || lists.contains(key)) {
      fields.add(key, name, json(group), Field.Form.TEXT);
    } else {
      group.forEach(child -> add(child, key, name));
    }
  }

  private static String json(List<Element> group) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      writeArray(group, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void writeArray(List<Element> group, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (Element element : group) {
      write(element, json);
    }
    json.writeEndArray();
  }

  private static void write(Element element, JsonGenerator json) throws IOException {
    if (element.attributes.isEmpty() && element.hasOwnValue()) {
      json.writeString(element.value());
      return;
    }
    Map<String, List<Element>> groups = element.isMixed() ? Map.of() : element.childrenByName();
    List<String> names = new ArrayList<>();
    groups.keySet().forEach(child -> names.add(XmlNames.column(child)));
    element.attributes.forEach(attribute -> names.add(XmlNames.column(attribute.name())));
    names.add("value");
    List<String> keys = ColumnNames.usable(names);
    json.writeStartObject();
    for (int at = 0; at < element.attributes.size(); at++) {
      json.writeStringField(keys.get(groups.size() + at), element.attributes.get(at).value());
    }
    Iterator<String> childKeys = keys.iterator();
    for (List<Element> group : groups.values()) {
      json.writeFieldName(childKeys.next());
      if (group.size() > 1) {
        writeArray(group, json);
      } else {
        write(group.get(0), json);
      }
    }
    if (element.hasOwnValue()) {
      json.writeStringField(keys.get(keys.size() - 1), element.value());
    }
    json.writeEndObject();
  }
}
