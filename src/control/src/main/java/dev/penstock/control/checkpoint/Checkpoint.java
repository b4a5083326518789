package dev.penstock.control.checkpoint;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Checkpoints;
import dev.penstock.store.StoreErrors;
import dev.penstock.store.Transaction;
import dev.penstock.store.Witness;
import dev.penstock.store.attached.AttachedErrors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of a run's journal. It lasts from the run's start until nothing is left to
 * resume.
 */
public final class Checkpoint {
  // The keys of steps start with a slash, so these cannot be taken for one.
  private static final String HEADER = "header";
  private static final String TEMPORARY = "temporary tables";
  private static final String INTENT = "intent ";
  private static final String WITNESS = "witness ";

  private static final ObjectMapper JSON =
      new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE);

  private final Session session;
  private final Books books;
  private final Header header;
  private final Journal journal;
  private final Set<Witness> witnesses = ConcurrentHashMap.newKeySet();
  private final AtomicInteger commitsInDoubt = new AtomicInteger();

  private volatile List<String> temporaryTables = List.of();
  private volatile boolean witnessed;

  private Checkpoint(Session session, Books books, Header header, Map<String, String> states) {
    this.session = session;
    this.books = books;
    this.header = header;
    Map<String, Entry> entries = new HashMap<>();
    List<Intent> intents = new ArrayList<>();
    states.forEach(
        (key, state) -> {
          if (key.startsWith(INTENT)) {
            intents.add(read(state, Intent.class));
          } else if (key.startsWith(WITNESS)) {
            witnesses.add(read(state, Witness.class));
          } else if (key.equals(TEMPORARY)) {
            temporaryTables = List.of(read(state, String[].class));
          } else if (!key.equals(HEADER)) {
            entries.put(key, read(state, Entry.class));
          }
        });
    this.journal = new Journal(entries, intents, this::settle);
  }

  public static Checkpoint fresh(Session session, Books books, Header header) {
    return new Checkpoint(session, books, header, Map.of());
  }

  /** The checkpoint that an earlier run of a package with one of these names has left. */
  public static Optional<Checkpoint> find(Session session, Books books, List<String> names) {
    return session
        .transactions()
        .apart(
            new Activity(),
            /* keeps= */ false,
            transaction ->
                Checkpoints.across(transaction, HEADER).values().stream()
                    .map(state -> read(state, Header.class))
                    .filter(header -> !Collections.disjoint(header.names(), names))
                    .max(Comparator.comparing(Header::startTime))
                    .map(
                        header ->
                            new Checkpoint(
                                session,
                                books,
                                header,
                                Checkpoints.of(transaction, header.runId()))));
  }

  public Header header() {
    return header;
  }

  public Journal journal() {
    return journal;
  }

  /**
   * Makes this the checkpoint of the run that is starting, under its header.
   *
   * @param leavesWitnesses whether it may add a table to attached databases, to learn of their
   *     commits
   */
  public void begin(Header current, boolean leavesWitnesses) {
    witnessed = leavesWitnesses;
    session.temporaryTables().markLost(temporaryTables);
    books.keepFor(current.runId(), current.attempt());
    books.note(Map.of(HEADER, Optional.of(write(current))));
  }

  private boolean settle(Intent intent) {
    boolean landed = intent.landed(session, header.runId());
    Map<String, Optional<String>> states = statesOf(landed ? intent.changes() : Map.of());
    states.put(INTENT + intent.token(), Optional.empty());
    books.note(states);
    return landed;
  }

  /** For changes that no commit carries. They are written before the run's next work. */
  public void note(Map<String, @Nullable Entry> changes) {
    books.note(statesOf(changes));
  }

  /** For a commit that may make one, so that a resumed run takes its name for no other table. */
  public synchronized void noteTemporaryTables() {
    List<String> names = session.temporaryTables().namesUsed();
    if (!names.equals(temporaryTables)) {
      temporaryTables = names;
      books.note(Map.of(TEMPORARY, Optional.of(write(names))));
    }
  }

  /**
   * Makes changes part of a transaction that is about to commit.
   *
   * @return what is to be told how the commit failed, if it does
   */
  public Consumer<PenstockException> carry(
      Transaction transaction, Map<String, @Nullable Entry> changes) {
    Map<String, Optional<String>> states = statesOf(changes);
    String token = UUID.randomUUID().toString();
    boolean alsoWorkspace = transaction.changesWorkspace();
    List<Witness> left =
        witnessed ? Witness.leave(transaction, header.runId(), token) : Witness.none(transaction);
    for (Witness witness : left) {
      if (witnesses.add(witness)) {
        books.note(Map.of(WITNESS + Keys.hash(write(witness)), Optional.of(write(witness))));
        if (witnessed && witness.schema() == null) {
          transaction.activity().warn(ControlErrors.NO_CHECKPOINT, noWitness(witness));
        }
      }
    }
    if (!left.isEmpty()) {
      books.note(
          Map.of(
              INTENT + token,
              Optional.of(
                  write(
                      new Intent(
                          token, left, alsoWorkspace, transaction.bookmarkPlaces(), changes)))));
      states.put(INTENT + token, Optional.empty());
    }
    books.flush();
    Checkpoints.put(transaction, header.runId(), states);
    return failure -> {
      if (mayHaveLanded(failure)) {
        commitsInDoubt.incrementAndGet();
      } else {
        books.note(Map.of(INTENT + token, Optional.empty()));
      }
    };
  }

  private static String noWitness(Witness witness) {
    return "the table penstock_bookmarks cannot be made in "
        + witness.database()
        + ", so a run that is killed during a commit there cannot be resumed. Run the package once as a user who may create tables.";
  }

  /** Whether a statement that failed so may have committed all the same, or in part. */
  public static boolean mayHaveLanded(PenstockException failure) {
    return failure.code().equals(StoreErrors.OUTCOME_UNKNOWN)
        || failure.code().equals(AttachedErrors.PARTLY_COMMITTED);
  }

  /**
   * Whether the run has got anywhere that a later one should go on from. Temporary tables are
   * better made again.
   */
  public boolean isWorthKeeping() {
    return commitsInDoubt.get() > 0
        || (temporaryTables.isEmpty() ? journal.weightWithin("") != Entry.Weight.LIGHT : hasWork());
  }

  public boolean hasWork() {
    return journal.hasWorkWithin("");
  }

  /** Has the checkpoint go with the next flush. */
  public void discard() {
    books.forget(header.runId());
  }

  /** Takes a discarded checkpoint's rows out of the attached databases. */
  public void sweep() {
    for (Witness witness : witnesses) {
      try {
        session
            .transactions()
            .apart(
                new Activity(),
                /* keeps= */ true,
                transaction -> {
                  witness.forget(transaction, header.runId());
                  return witness;
                });
      } catch (PenstockException e) {
        // It is down or detached. The rows are few, and nothing will read them again.
      }
    }
  }

  private static Map<String, Optional<String>> statesOf(Map<String, @Nullable Entry> changes) {
    Map<String, Optional<String>> states = new HashMap<>();
    changes.forEach(
        (key, entry) -> states.put(key, Optional.ofNullable(entry).map(Checkpoint::write)));
    return states;
  }

  private static String write(Object state) {
    try {
      return JSON.writeValueAsString(state);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private static <T> T read(String state, Class<T> kind) {
    try {
      return JSON.readValue(state, kind);
    } catch (JsonProcessingException e) {
      throw StoreErrors.WORKSPACE_UNUSABLE.error(
          "a checkpoint cannot be read.", "Restore the workspace from a copy.", e);
    }
  }
}
