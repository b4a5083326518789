package dev.penstock.jdbc.backend;

import dev.penstock.engine.run.Activity;
import dev.penstock.parser.Parameter;
import dev.penstock.parser.ParsedStatement;
import dev.penstock.sql.session.Session;
import java.util.List;

/**
 * Finds the entries of a batch that can run as one INSERT with a row for each. Planning and
 * starting a flow cost far more than a row.
 */
final class RowGroups {
  private static final int MOST_ROWS = 1000;
  private static final int MOST_VALUES = 10_000;
  private static final int MOST_CHARACTERS = 4 << 20;

  private final List<Backend.Command> entries;
  private final boolean canGroup;

  RowGroups(List<Backend.Command> entries, Session session, Activity activity) {
    this.entries = entries;
    this.canGroup =
        entries.size() > 1
            && entries.stream().map(entry -> entry.sql().text()).distinct().limit(2).count() == 1
            && !entries.get(0).values().isEmpty()
            && entries.stream().mapToInt(entry -> entry.values().size()).distinct().count() == 1
            && entries.get(0).sql().statements().size() == 1
            && session.takesRowsTogether(statement(), activity);
  }

  private ParsedStatement statement() {
    return entries.get(0).sql().statements().get(0);
  }

  /** The entry at this place, and any that go with it. */
  List<Backend.Command> from(int start) {
    int rows = canGroup ? Math.min(MOST_ROWS, MOST_VALUES / entries.get(0).values().size()) : 1;
    int limit = Math.min(entries.size(), start + rows);
    int end = start + 1;
    for (long characters = 0; end < limit && characters < MOST_CHARACTERS; end++) {
      characters += entries.get(end).values().stream().mapToLong(RowGroups::length).sum();
    }
    return entries.subList(start, end);
  }

  private static long length(Parameter value) {
    String text = value.text();
    return text == null ? 0 : text.length();
  }

  ParsedStatement statementFor(List<Backend.Command> group) {
    return statement().withRows(group.size());
  }
}
