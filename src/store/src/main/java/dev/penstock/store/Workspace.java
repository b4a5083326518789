package dev.penstock.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.run.Activity;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One session's handle on a workspace. Nothing is opened until needed, or made until written. */
public final class Workspace implements AutoCloseable {
  /** Raised, with a migration, whenever what is stored changes. */
  public static final int FORMAT_VERSION = 1;

  private static final String FORMAT_FILE = "format";
  private static final String FORMAT_PREFIX = "penstock workspace ";

  private final @Nullable Path folder;

  /** What stands in for the file of {@link RunLock} where there is no folder. */
  final Set<String> namesHeldInMemory = ConcurrentHashMap.newKeySet();

  private final boolean isScratch;
  private @Nullable Database database;
  private boolean closed;

  private Workspace(@Nullable Path folder, boolean isScratch) {
    this.isScratch = isScratch;
    this.folder = folder;
  }

  /** The workspace in this folder, which need not exist yet. One in a newer format is refused. */
  public static Workspace at(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    if (Files.exists(absolute) && !Files.isDirectory(absolute)) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          "the workspace " + absolute + " is a file.", "A workspace is a folder; name another.");
    }
    checkFormat(absolute);
    return new Workspace(absolute, /* isScratch= */ false);
  }

  /** The folder to use when the user names none. */
  public static Path defaultFolder() {
    String named = requireNonNullElse(System.getenv("PENSTOCK_WORKSPACE"), "");
    return Path.of(named.isBlank() ? "penstock-data" : named);
  }

  /** A private workspace that goes when it is closed. */
  public static Workspace inMemory() {
    return new Workspace(null, /* isScratch= */ false);
  }

  /** The same, but in a temporary file. */
  static Workspace scratch() {
    return new Workspace(null, /* isScratch= */ true);
  }

  private static void checkFormat(Path folder) {
    String line;
    try {
      line = Files.readString(folder.resolve(FORMAT_FILE), StandardCharsets.ISO_8859_1).strip();
    } catch (NoSuchFileException e) {
      return;
    } catch (IOException e) {
      throw unusable(folder, e);
    }
    if (!line.matches(FORMAT_PREFIX + "\\d{1,9}")) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          folder + " is not a Penstock workspace: its file \"format\" is not ours.",
          "Name another folder.");
    }
    int version = Integer.parseInt(line.substring(FORMAT_PREFIX.length()));
    if (version > FORMAT_VERSION) {
      throw StoreErrors.WORKSPACE_TOO_NEW.error(
          "the workspace "
              + folder
              + " has format "
              + version
              + ", and this Penstock reads up to "
              + FORMAT_VERSION
              + ".",
          "It was left untouched. Open it with a newer Penstock.");
    }
  }

  /** The folder; empty for a workspace in memory. */
  public Optional<Path> folder() {
    return Optional.ofNullable(folder);
  }

  /** Where components may keep notes, once the workspace is on disk. */
  public Optional<Path> notesFolder() {
    return folder()
        .filter(made -> Files.exists(made.resolve(FORMAT_FILE)))
        .map(made -> made.resolve("notes"));
  }

  /** Whether anything has been written to it yet. */
  public synchronized boolean exists() {
    return database != null || (folder != null && Files.exists(folder.resolve(FORMAT_FILE)));
  }

  /** Makes the folder if this is the first write, and says whether it did. */
  synchronized boolean create() {
    if (folder == null || exists()) {
      return false;
    }
    try {
      requireUsableName(folder);
      Path draft = Files.createDirectories(folder).resolve(FORMAT_FILE + "." + UUID.randomUUID());
      Files.writeString(
          draft,
          FORMAT_PREFIX + FORMAT_VERSION + "\n",
          StandardOpenOption.CREATE_NEW,
          StandardOpenOption.SYNC);
      Files.move(draft, folder.resolve(FORMAT_FILE), StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException e) {
      throw unusable(folder, e);
    }
  }

  /** H2 would take what follows a semicolon for settings, and a backslash for a separator. */
  private static Path requireUsableName(Path folder) {
    if (folder.toString().contains(";")
        || (File.separatorChar == '/' && folder.toString().contains("\\"))) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          "the path of the workspace, " + folder + ", has a semicolon or a backslash in a name.",
          "Choose a folder without.");
    }
    return folder;
  }

  /** A new connection. The workspace must exist, or be in memory. */
  Connection connect(Supplier<Activity> user) throws SQLException {
    return database().connect(user);
  }

  /** Gives back the room that the database's file does not need, and tells the user how much. */
  void compact(Activity activity) {
    if (folder == null || !exists()) {
      return;
    }
    File file = folder.resolve("main.mv.db").toFile();
    long before = file.length();
    try {
      database().compact(activity);
    } catch (SQLException e) {
      throw StoreErrors.explain(e);
    }
    activity.warn(
        StoreErrors.COMPACTED,
        String.format(
            Locale.ROOT,
            "the workspace went from %,.1f MB to %,.1f MB.",
            before / 1e6,
            file.length() / 1e6));
  }

  private synchronized Database database() throws SQLException {
    if (closed) {
      throw EngineErrors.CANCELLED.error("the connection was closed.", "");
    }
    if (database == null && folder == null) {
      database =
          isScratch
              ? new TemporaryDatabase()
              : new OpenDatabase("mem:penstock-" + UUID.randomUUID());
    } else if (database == null && folder != null) {
      checkFormat(folder);
      try {
        database = SharedDatabase.use(requireUsableName(folder.toRealPath()));
      } catch (IOException e) {
        throw unusable(folder, e);
      }
    }
    return requireNonNull(database);
  }

  static PenstockException unusable(Path folder, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied for " + cause.getMessage()
            : cause.toString();
    return StoreErrors.WORKSPACE_UNUSABLE.error(
        "cannot use the workspace " + folder + ": " + reason + ".",
        "Check that this user may write there. Processes that share a workspace must run as one user.",
        cause);
  }

  /** If this process owns the database, waits for other processes' running statements. */
  @Override
  public synchronized void close() {
    closed = true;
    if (database != null) {
      database.close();
      database = null;
    }
  }
}
