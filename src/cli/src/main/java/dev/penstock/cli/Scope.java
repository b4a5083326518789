package dev.penstock.cli;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.Source;
import dev.penstock.cli.Draft.Word;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.sql.StatementContext;
import dev.penstock.store.ColumnDefinition;
import dev.penstock.store.TableDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables, files and calls that an unfinished statement names, with their columns. */
final class Scope {
  private final List<Word> words;
  private final List<TableDefinition> tables;
  private final ComponentRegistry components;
  private final CallColumns calls;
  private final AttachedNames attached;
  private final List<String> databases;

  Scope(
      List<Word> words,
      List<TableDefinition> tables,
      ComponentRegistry components,
      CallColumns calls,
      AttachedNames attached) {
    this.words = words;
    this.tables = tables;
    this.components = components;
    this.calls = calls;
    this.attached = attached;
    this.databases = attached.databases();
  }

  /** The columns of the table with this name or alias, or with none of them all. */
  List<String> columns(Optional<String> qualifier) {
    List<String> columns = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      int last = isCall(at) ? closing(at + 1) : at;
      int alias = has(last + 1, "AS") ? last + 2 : last + 1;
      if (qualifier.isEmpty() || isNamed(at, qualifier.get()) || isNamed(alias, qualifier.get())) {
        columns.addAll(columnsOf(at, last));
      }
    }
    return columns;
  }

  private List<String> columnsOf(int first, int last) {
    Word word = words.get(first);
    if (last > first) {
      if (components.find(word.name()).filter(type -> type.is(Source.class)).isEmpty()) {
        return List.of();
      }
      List<String> columns =
          calls.of(words.subList(first, last + 1).stream().map(Word::text).collect(joining(" ")));
      // A later argument may be unfinished, or need the user's session as a bookmark does.
      return columns.isEmpty() && has(first + 3, ",")
          ? calls.of(word.text() + "(" + words.get(first + 2).text() + ")")
          : columns;
    }
    if (word.text().startsWith("'")) {
      return has(first - 1, "FROM", "JOIN", "USING") ? calls.of(word.text()) : List.of();
    }
    Optional<String> inDatabase = attachedName(first);
    if (inDatabase.isPresent()) {
      return has(first + 1, ".") || !has(first - 1, ".")
          ? List.of()
          : attached.columns(inDatabase.get());
    }
    return tables.stream()
        .filter(table -> isNamed(first, table.name()))
        .flatMap(table -> table.columns().stream())
        .map(ColumnDefinition::name)
        .toList();
  }

  List<String> databases() {
    return databases;
  }

  /**
   * The dotted name that ends with this word, if it starts with an attached database or a schema
   * other than main.
   */
  Optional<String> attachedName(int last) {
    int first = last;
    while (first >= 2 && has(first - 1, ".")) {
      first -= 2;
    }
    return Stream.concat(
                databases.stream(),
                Stream.of(
                    StatementContext.SYS, StatementContext.INFORMATION, StatementContext.TEMP))
            .anyMatch(words.get(first).name()::equalsIgnoreCase)
        ? Optional.of(words.subList(first, last + 1).stream().map(Word::text).collect(joining()))
        : Optional.empty();
  }

  /** The component whose brackets are the innermost that are open at this place. */
  Optional<ComponentType> callAround(int place) {
    for (int at = words.size() - 2; at >= 0; at--) {
      if (isCall(at) && words.get(at + 1).start() < place) {
        Word end = words.get(closing(at + 1));
        if (end.start() >= place || depthAfter(at + 1) > 0) {
          return components.find(words.get(at).name());
        }
      }
    }
    return Optional.empty();
  }

  private boolean isCall(int at) {
    return has(at + 1, "(");
  }

  /** The bracket that closes this one, or else the last word. */
  private int closing(int open) {
    int depth = 0;
    for (int at = open; at < words.size(); at++) {
      depth += has(at, "(") ? 1 : has(at, ")") ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return words.size() - 1;
  }

  private int depthAfter(int open) {
    return IntStream.rangeClosed(open, closing(open))
        .map(at -> has(at, "(") ? 1 : has(at, ")") ? -1 : 0)
        .sum();
  }

  private boolean has(int at, String... spellings) {
    return at >= 0 && at < words.size() && words.get(at).is(spellings);
  }

  private boolean isNamed(int at, String name) {
    return at < words.size() && words.get(at).name().equalsIgnoreCase(name);
  }
}
