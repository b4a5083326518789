package dev.penstock.sql;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.Names;
import dev.penstock.sql.Grants.Grant;
import dev.penstock.store.Maker;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the text that is being planned may do: a statement has its user's rights, and a view its
 * maker's.
 *
 * @param grants null for the workspace's owner, who may do everything
 * @param readOnly the connection's own choice, which no view undoes
 */
public record Permissions(@Nullable Grants grants, boolean readOnly) {
  public boolean isOwner() {
    return grants == null;
  }

  public boolean has(Grant grant) {
    return grants == null || grants.allowed().contains(grant);
  }

  /** Whether the attached database of this name exists for the user. */
  public boolean knows(String database) {
    return grants == null
        || grants.databases().stream().map(Names::key).anyMatch(Names.key(database)::equals);
  }

  /** Whether a statement that changes something, and needs this grant, can run. */
  public boolean mayChange(Grant grant) {
    return !readOnly && has(grant);
  }

  /** A read-only connection may, since nobody else sees them. */
  public boolean mayChangeTemporary() {
    return has(Grant.WRITE) || has(Grant.TEMP);
  }

  /** Throws unless the grant is held. The deed completes "this user may not". */
  public void require(Grant grant, String deed) {
    if (!has(grant)) {
      throw refusal(deed, "--allow " + grant.word());
    }
  }

  /** The same, for a deed that a read-only connection refuses too. */
  public void requireChange(Grant grant, String deed) {
    require(grant, deed);
    if (readOnly) {
      throw SqlErrors.READ_ONLY.error(
          "the connection is read-only, so it cannot " + deed + ".",
          "Call setReadOnly(false) on the connection first.");
    }
  }

  /** The error for something that this flag of the server would allow. */
  public static PenstockException refusal(String deed, String flag) {
    return SqlErrors.NOT_ALLOWED.error(
        "this user may not " + deed + ".", "It needs a server started with " + flag + ".");
  }

  /** With one grant more, for work that Penstock does on the user's behalf. */
  public Permissions plus(Grant grant) {
    if (grants == null) {
      return this;
    }
    Set<Grant> more = EnumSet.of(grant);
    more.addAll(grants.allowed());
    return new Permissions(new Grants(more, grants.databases()), readOnly);
  }

  /** What the catalog keeps with a view or a virtual table that is made now. */
  public @Nullable Maker asMaker() {
    return grants == null
        ? null
        : new Maker(
            grants.allowed().stream().map(Grant::word).sorted().toList(),
            grants.databases().stream().sorted().toList());
  }

  /** The rights inside something that this maker made; null stands for the owner. */
  public Permissions of(@Nullable Maker maker) {
    if (maker == null) {
      return new Permissions(null, readOnly);
    }
    Set<Grant> allowed =
        Stream.of(Grant.values())
            .filter(grant -> maker.allowed().contains(grant.word()))
            .collect(Collectors.toSet());
    return new Permissions(new Grants(allowed, Set.copyOf(maker.databases())), readOnly);
  }

  /** Whether the user has every right that this maker had, and so may see what they wrote. */
  public boolean covers(@Nullable Maker maker) {
    Grants theirs = of(maker).grants;
    return grants == null
        || (theirs != null
            && grants.allowed().containsAll(theirs.allowed())
            && theirs.databases().stream().allMatch(this::knows));
  }
}
