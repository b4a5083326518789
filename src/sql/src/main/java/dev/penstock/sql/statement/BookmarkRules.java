package dev.penstock.sql.statement;

import dev.penstock.api.Bookmark;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.flow.Flow;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.relational.Limit;
import dev.penstock.engine.sort.TopN;
import dev.penstock.parser.Clauses;
import dev.penstock.parser.Statement;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.sql.Permissions;
import dev.penstock.sql.SqlErrors;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.plan.Planner;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.Target;
import dev.penstock.store.attached.AttachedBookmarks;
import dev.penstock.store.attached.AttachedTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses the statements that would make a bookmark lose or double rows. */
final class BookmarkRules {
  private BookmarkRules() {}

  /** For a load, before it runs. */
  static void check(Load load, StatementContext context) {
    for (Map.Entry<String, Bookmark> opened : context.bookmarks().opened().entrySet()) {
      // Also one inside the owner's view, whose rows the owner's next load would then miss.
      context.permissions().require(Grant.FILES, "move a bookmark");
      context.catalog().requireBookmark(opened.getKey());
      check(load, opened.getKey(), opened.getValue());
    }
  }

  private static void check(Load load, String name, Bookmark bookmark) {
    List<Target> tables = load.tables();
    if (tables.isEmpty()) {
      throw refused(
          name,
          "a file has no transaction for it to commit in",
          "Load a table, and COPY from that.");
    }
    if (tables.stream().anyMatch(DestinationTable.class::isInstance)) {
      throw refused(
          name,
          "an adapter's destination has no transaction for it to commit in",
          "Load a table, and INSERT from that.");
    }
    if (tables.stream().anyMatch(Target::isTemporary)) {
      throw refused(
          name, "it would outlast the rows of a temporary table", "Load an ordinary table.");
    }
    if (!tables.stream().allMatch(table -> Tables.shareDatabase(table, tables.get(0)))) {
      throw refused(
          name,
          "the tables are in several databases, which commit apart",
          "Load each database with a bookmark of its own.");
    }
    for (Target table : tables) {
      if (table instanceof AttachedTable attached && !AttachedBookmarks.canServe(attached)) {
        throw refused(
            name,
            table.name() + " would not commit together with it",
            "Use a table that has transactions, and make it before the load.");
      }
    }
    Flow flow = load.flow();
    List<Node> readers =
        flow.nodes().stream()
            .filter(node -> bookmark.equals(node.configured().bookmark()))
            .toList();
    if (readers.size() != 1) {
      throw refused(
          name,
          readers.isEmpty()
              ? "its source is not read by the load's own flow"
              : "it is read in more than one place",
          "Read it once, in FROM. Give a second source a bookmark of its own.");
    }
    Set<Integer> downstream = new HashSet<>(Set.of(readers.get(0).id()));
    for (Node node : flow.nodes()) {
      if (node.inputs().stream().anyMatch(input -> downstream.contains(input.node()))) {
        downstream.add(node.id());
        if (node.component() instanceof Limit || node.component() instanceof TopN) {
          throw refused(
              name,
              "a LIMIT, an OFFSET or a condition that is never true leaves out rows that would count as loaded",
              "Take that out. To look at the waiting rows, use a plain SELECT.");
        }
      }
    }
  }

  private static PenstockException refused(String name, String reason, String wayOut) {
    return SqlErrors.BOOKMARK_REFUSED.error(
        "the bookmark " + name + " cannot be kept: " + reason + ".", wayOut);
  }

  /** For a table whose rows are about to go. */
  static void settle(Target table, StatementContext context) {
    if (table.isTemporary()) {
      return;
    }
    Clauses.Fate fate = context.clauses().bookmarks();
    Set<String> names = fate == null ? context.bookmarks().namesOf(table) : Set.of();
    if (!names.isEmpty()) {
      throw SqlErrors.BOOKMARK_REFUSED.error(
          table.name() + " is loaded under the bookmark " + String.join(" and ", names) + ".",
          "End the statement with KEEP BOOKMARKS to go on from where the last load stopped, or with RESET BOOKMARKS to load everything again.");
    }
    if (fate == Clauses.Fate.RESET) {
      context.bookmarks().resetAllOf(table);
    }
  }

  static Outcome reset(Statement.ResetBookmark reset, Planner planner) {
    StatementContext context = planner.context();
    String name = planner.text(reset.name(), "the bookmark");
    if (!context.catalog().hidesBookmark(name) && context.bookmarks().reset(name)) {
      return new Outcome.Done(0, "Reset the bookmark " + name + ".");
    }
    if (reset.ifExists()) {
      return new Outcome.Done(0, "Nothing to reset.");
    }
    Permissions permissions = context.permissions();
    List<Bookmarks.Summary> known =
        permissions.has(Grant.HISTORY) ? context.bookmarks().all(permissions::knows) : List.of();
    throw planner.located(
        reset.name(),
        SqlErrors.UNKNOWN_BOOKMARK.error(
            "there is no bookmark " + name + ".",
            known.isEmpty()
                ? ""
                : Names.suggestion(name, known.stream().map(Bookmarks.Summary::name).toList())));
  }
}
