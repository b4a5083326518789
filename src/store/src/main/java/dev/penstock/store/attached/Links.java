package dev.penstock.store.attached;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.engine.run.Activity;
import dev.penstock.store.Registry;
import dev.penstock.store.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The attached databases that one transaction uses. No protocol joins their commits: each is whole,
 * and they land one after another, in the order of their first writes.
 */
public final class Links {
  private final Connector connector;
  private final Transaction transaction;
  private final Map<Attachment, Link> used = new LinkedHashMap<>();
  private final Set<Link> writers = new LinkedHashSet<>();
  private Writers names = new Writers();

  public Links(Connector connector, Transaction transaction) {
    this.connector = connector;
    this.transaction = transaction;
  }

  /** Says that the other transaction waits for this one to end. */
  public void serve(Links other) {
    names = other.names;
  }

  Writers names() {
    return names;
  }

  public Connector connector() {
    return connector;
  }

  Activity activity() {
    return transaction.activity();
  }

  boolean spansStatements() {
    return transaction.spansStatements();
  }

  /** The database that is attached under this name. Nothing is connected yet. */
  public Optional<Link> find(String name) {
    return Registry.ATTACHMENTS.find(transaction, name).map(this::linkTo);
  }

  public Link require(String name) {
    return find(name)
        .orElseThrow(() -> noSuchDatabase(name, Registry.ATTACHMENTS.all(transaction)));
  }

  /** The error for a name that is not among these. */
  public static PenstockException noSuchDatabase(String name, List<Attachment> attached) {
    List<String> known = attached.stream().map(Attachment::name).toList();
    // A URL in the place of a name may hold a password.
    return AttachedErrors.UNKNOWN_DATABASE.error(
        "no database is attached as " + (name.contains(":") ? "that URL" : name) + ".",
        known.isEmpty()
            ? "Attach it with ATTACH 'jdbc:...' AS name. The workspace's own tables are in main."
            : Names.suggestion(name, known));
  }

  synchronized Link linkTo(Attachment database) {
    return used.computeIfAbsent(database, key -> new Link(this, key));
  }

  synchronized void joined(Link link) {
    writers.add(link);
  }

  private synchronized List<Link> all() {
    return List.copyOf(used.values());
  }

  /** Those that hold work which is not committed. */
  public List<Link> writing() {
    List<Link> joined;
    synchronized (this) {
      joined = List.copyOf(writers);
    }
    return joined.stream().filter(Link::isWriting).toList();
  }

  public synchronized boolean hasWritten() {
    return !writers.isEmpty();
  }

  public boolean isWriting() {
    return !writing().isEmpty();
  }

  public void beginStatement() {
    all().forEach(Link::beginStatement);
  }

  public void undoStatement() {
    all().forEach(Link::undoStatement);
  }

  /** Lets go of the connections that hold no work, so that an idle transaction keeps none. */
  public void closeIdle() {
    all().stream().filter(link -> !link.isWriting()).forEach(Link::close);
  }

  /** Commits each database and then the rest, and says what landed if only a part did. */
  public void commitBefore(Runnable rest) {
    List<Link> pending = writing();
    pending.forEach(Link::checkAlive);
    List<String> landed = new ArrayList<>();
    try {
      for (Link link : pending) {
        link.commit();
        landed.add(link.name());
      }
      rest.run();
    } catch (PenstockException e) {
      throw landed.isEmpty()
          ? e
          : AttachedErrors.PARTLY_COMMITTED.error(
              "the work in "
                  + String.join(" and ", landed)
                  + " was committed, but then "
                  + e.problem(),
              "Do not run all of it again: repeat only the work in the other databases.",
              e);
    }
  }

  /** Undoes all that is not committed. */
  public void close() {
    all().forEach(Link::close);
    synchronized (this) {
      used.clear();
      writers.clear();
    }
  }
}
