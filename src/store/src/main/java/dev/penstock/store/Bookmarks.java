package dev.penstock.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.penstock.api.Bookmark;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.ValueText;
import dev.penstock.engine.Names;
import dev.penstock.store.attached.AttachedBookmarks;
import dev.penstock.store.attached.AttachedTable;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bookmarks, as one statement uses them. Each is kept in its destination's database, so that it
 * commits with the rows. The workspace notes where those of attached databases are.
 */
public final class Bookmarks {
  // The time of its last load, and then its tables, a line each. Loads take turns on this row.
  private static final String BINDING = "#";
  // In the workspace: the attached database and, on a second line, the schema that it is kept in.
  // Every bookmark has this row, so that first loads into two databases meet on it too.
  private static final String PLACE = "@";
  private static final String HERE = "";

  private final Transaction transaction;
  private final BookmarkTable workspace;
  private final Map<String, OpenBookmark> opened = new LinkedHashMap<>();

  /**
   * A bookmark, as sys.bookmarks shows it. Only its name and database are known if that is down.
   */
  public record Summary(
      String name, String database, @Nullable String tables, @Nullable LocalDateTime lastLoad) {}

  public Bookmarks(Transaction transaction) {
    this.transaction = transaction;
    this.workspace = BookmarkTable.ofWorkspace(transaction);
  }

  /** For a source. Nothing is read yet. */
  public Bookmark open(String typed) {
    String name = Names.key(typed);
    if (name.isBlank() || name.length() > Bookmark.LONGEST_KEY || !name.equals(name.strip())) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(typed) + " is not a name for a bookmark.",
          "Give 1 to " + Bookmark.LONGEST_KEY + " characters, with no space at either end.");
    }
    return opened.computeIfAbsent(name, key -> new OpenBookmark(key, () -> homeOf(key)));
  }

  /** Those that the statement's sources were given, by name. */
  public Map<String, Bookmark> opened() {
    return Collections.unmodifiableMap(opened);
  }

  /** For a query, before it starts. */
  public void readAll() {
    opened.values().forEach(OpenBookmark::copy);
  }

  private Optional<String> placeOf(String name) {
    return transaction.workspace().exists() ? workspace.get(name, PLACE) : Optional.empty();
  }

  /** The attached database that keeps a bookmark, if one does. It is not reached. */
  public Optional<String> keeperOf(String name) {
    return placeOf(Names.key(name)).filter(at -> !at.equals(HERE)).map(Bookmarks::databaseOf);
  }

  private Optional<BookmarkTable> homeOf(String name) {
    return placeOf(name).flatMap(this::tableAt);
  }

  private Optional<BookmarkTable> tableAt(String place) {
    return place.equals(HERE)
        ? Optional.of(workspace)
        : AttachedBookmarks.find(
            transaction.links().require(databaseOf(place)), place.split("\n", 2)[1]);
  }

  private static String databaseOf(String place) {
    return place.equals(HERE) ? "main" : place.split("\n", 2)[0];
  }

  private static String placeOf(AttachedTable table) {
    return Names.key(table.link().name()) + "\n" + table.schema();
  }

  /**
   * What a binding calls a table. It leaves out the database, which others may attach otherwise.
   */
  private static String keyOf(Target table) {
    return table instanceof AttachedTable attached
        ? attached.schema() + "." + attached.table()
        : Names.key(table.name());
  }

  /** Takes the statement's bookmarks for a load into these tables, which share a database. */
  public void claimFor(List<Target> tables) {
    if (opened.isEmpty()) {
      return;
    }

    Optional<AttachedTable> attached =
        Optional.of(tables.get(0))
            .filter(AttachedTable.class::isInstance)
            .map(AttachedTable.class::cast);
    BookmarkTable home =
        attached
            .map(table -> AttachedBookmarks.make(table.link(), table.schema(), transaction))
            .orElse(workspace);
    List<String> keys = tables.stream().map(Bookmarks::keyOf).distinct().sorted().toList();
    // In one order, so that two loads with the same two bookmarks cannot wait for each other.
    for (String name : new TreeSet<>(opened.keySet())) {
      notePlace(name, attached.map(Bookmarks::placeOf).orElse(HERE));
      bind(home, name, keys);
      requireNonNull(opened.get(name)).claimIn(home);
    }
  }

  private void notePlace(String name, String place) {
    Optional<String> noted = placeOf(name);
    if (noted.equals(Optional.of(place))) {
      return;
    }
    if (noted.isPresent() && !isReachable(noted.get())) {
      throw boundElsewhere(name, databaseOf(noted.get()) + ", which is no longer attached");
    }
    // Not the place as it is by now: another first load may have committed meanwhile.
    Optional<String> binding =
        noted.flatMap(this::tableAt).flatMap(table -> table.get(name, BINDING));
    if (binding.isPresent()) {
      throw boundElsewhere(
          name,
          String.join(" and ", tablesIn(binding.get())) + " in " + databaseOf(noted.orElseThrow()));
    }
    if (!workspace.swap(name, PLACE, noted, place) && !placeOf(name).equals(Optional.of(place))) {
      throw busy(name);
    }
    transaction.placesNoted.put(name, place);
  }

  /** Notes again the places of a transaction that landed in an attached database, and not here. */
  public void recoverPlaces(Map<String, String> places) {
    places.forEach((name, place) -> workspace.swap(name, PLACE, Optional.empty(), place));
  }

  private boolean isReachable(String place) {
    return place.equals(HERE) || transaction.links().find(databaseOf(place)).isPresent();
  }

  private static PenstockException busy(String name) {
    return StoreErrors.BOOKMARK_BUSY.error(
        "another load has just committed under the bookmark " + name + ".",
        "Nothing was loaded. Run this one again, in a new transaction.");
  }

  private static void bind(BookmarkTable home, String name, List<String> tables) {
    home.lock(name, BINDING);
    Optional<String> binding = home.get(name, BINDING);
    if (binding.isPresent() && !tablesIn(binding.get()).equals(tables)) {
      throw boundElsewhere(name, String.join(" and ", tablesIn(binding.get())));
    }
    // This also finds a load that a snapshot from before the lock does not show.
    if (!home.swap(
        name,
        BINDING,
        binding,
        LocalDateTime.now(ZoneOffset.UTC) + "\n" + String.join("\n", tables))) {
      throw busy(name);
    }
  }

  private static List<String> tablesIn(String binding) {
    return binding.lines().skip(1).toList();
  }

  private static PenstockException boundElsewhere(String name, String destination) {
    return StoreErrors.BOOKMARK_BOUND.error(
        "the bookmark " + name + " counts what was loaded into " + destination + ".",
        "Give this load another name, or start over with RESET BOOKMARK "
            + ValueText.literal(name)
            + ".");
  }

  /** Writes what the sources have put, in the load's transaction. */
  public void save() {
    opened.values().forEach(OpenBookmark::save);
  }

  /** The bookmarks of a table, each with where it is kept. */
  private Map<String, BookmarkTable> of(Target table) {
    List<BookmarkTable> homes = List.of(workspace);
    if (table instanceof AttachedTable attached) {
      String database = Names.key(attached.link().name()) + "\n";
      homes =
          Stream.concat(Stream.of(placeOf(attached)), workspace.across(PLACE).values().stream())
              .filter(place -> place.startsWith(database))
              .distinct()
              .flatMap(place -> tableAt(place).stream())
              .toList();
    }
    Map<String, BookmarkTable> found = new TreeMap<>();
    for (BookmarkTable home : homes) {
      home.across(BINDING)
          .forEach(
              (name, binding) -> {
                if (tablesIn(binding).contains(keyOf(table))) {
                  found.put(name, home);
                }
              });
    }
    return found;
  }

  public Set<String> namesOf(Target table) {
    return of(table).keySet();
  }

  /** Starts all of a table's bookmarks over. */
  public void resetAllOf(Target table) {
    of(table)
        .forEach(
            (name, home) -> {
              List<String> others =
                  tablesIn(home.get(name, BINDING).orElseThrow()).stream()
                      .filter(key -> !key.equals(keyOf(table)))
                      .toList();
              if (!others.isEmpty()) {
                throw StoreErrors.BOOKMARK_BOUND.error(
                    "the bookmark "
                        + name
                        + " also counts what was loaded into "
                        + String.join(" and ", others)
                        + ", which would get those rows again.",
                    "To reload them all, run RESET BOOKMARK "
                        + ValueText.literal(name)
                        + " and empty each.");
              }
              forget(name, home);
              forget(name, workspace);
            });
  }

  private boolean forget(String name, BookmarkTable home) {
    home.lock(name, BINDING);
    return home.forget(name);
  }

  /** Starts a bookmark over and frees its name. Says whether there was one. */
  public boolean reset(String typed) {
    String name = Names.key(typed);
    if (!transaction.workspace().exists()) {
      return false;
    }
    Optional<String> place = placeOf(name).filter(text -> !text.equals(HERE));
    if (place.isEmpty()) {
      transaction.noteChange();
    } else if (!isReachable(place.get())) {
      transaction
          .activity()
          .warn(
              StoreErrors.BOOKMARK_LEFT,
              databaseOf(place.get())
                  + " is not attached, so it still holds the positions of "
                  + name
                  + ". A load there would go on from them.");
    } else {
      place.flatMap(this::tableAt).ifPresent(home -> forget(name, home));
    }
    return forget(name, workspace);
  }

  /** Lets the bookmarks of one of the workspace's tables follow it to a new name. */
  public void rename(StoredTable table, String newName) {
    for (String name : namesOf(table)) {
      String binding = workspace.get(name, BINDING).orElseThrow();
      Stream<String> tables =
          tablesIn(binding).stream()
              .map(key -> key.equals(keyOf(table)) ? Names.key(newName) : key)
              .sorted();
      String renamed = Stream.concat(binding.lines().limit(1), tables).collect(joining("\n"));
      workspace.putAll(name, Map.of(BINDING, Optional.of(renamed)));
    }
  }

  /** The bookmarks of the workspace and of these attached databases, by name. */
  public List<Summary> all(Predicate<String> databases) {
    if (!transaction.workspace().exists()) {
      return List.of();
    }
    List<Summary> all = new ArrayList<>();

    workspace
        .across(PLACE)
        .forEach(
            (name, place) -> {
              String database = databaseOf(place);
              if (!place.equals(HERE) && !databases.test(database)) {
                return;
              }
              try {
                tableAt(place)
                    .flatMap(home -> home.get(name, BINDING))
                    .ifPresent(binding -> all.add(summary(name, database, binding)));
              } catch (PenstockException e) {
                transaction.activity().warn(e.code(), e.problem());
                all.add(new Summary(name, database, null, null));
              }
            });

    return all;
  }

  private static Summary summary(String name, String database, String binding) {
    return new Summary(
        name,
        database,
        tablesIn(binding).stream()
            .map(table -> table.replaceFirst("^\\.", ""))
            .collect(joining(", ")),
        LocalDateTime.parse(binding.lines().findFirst().orElseThrow()));
  }
}
