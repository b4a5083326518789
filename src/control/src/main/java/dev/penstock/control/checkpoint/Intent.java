package dev.penstock.control.checkpoint;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.engine.run.Activity;
import dev.penstock.sql.StatementContext;
import dev.penstock.sql.session.Session;
import dev.penstock.store.Bookmarks;
import dev.penstock.store.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A commit that involves attached databases, noted before it starts. They commit ahead of the
 * workspace, so after a kill they are asked whether the entries hold.
 *
 * @param alsoWorkspace whether the transaction changed the workspace too, which then did not land
 * @param bookmarkPlaces what the workspace would have noted of bookmarks that the transaction began
 * @param changes to the journal; null removes an entry
 */
public record Intent(
    String token,
    List<Witness> witnesses,
    boolean alsoWorkspace,
    Map<String, String> bookmarkPlaces,
    Map<String, @Nullable Entry> changes) {
  /** Whether the commit landed. Throws if only a part did, or there is no telling. */
  boolean landed(Session session, String runId) {
    List<String> yes = new ArrayList<>();
    List<String> no = new ArrayList<>(alsoWorkspace ? List.of(StatementContext.MAIN) : List.of());
    for (Witness witness : witnesses) {
      boolean saw =
          session
              .transactions()
              .apart(
                  new Activity(),
                  /* keeps= */ false,
                  transaction -> witness.saw(transaction, runId, token))
              .orElseThrow(
                  () ->
                      inDoubt(
                          "may or may not have landed in "
                              + witness.database()
                              + ", which keeps no record of it"));
      (saw ? yes : no).add(witness.database());
    }
    if (!yes.isEmpty() && !no.isEmpty()) {
      throw inDoubt(
          "landed in " + String.join(" and ", yes) + " but not in " + String.join(" and ", no));
    }
    if (!yes.isEmpty() && !bookmarkPlaces.isEmpty()) {
      session
          .transactions()
          .apart(
              new Activity(),
              /* keeps= */ true,
              transaction -> {
                new Bookmarks(transaction).recoverPlaces(bookmarkPlaces);
                return transaction;
              });
    }
    return !yes.isEmpty();
  }

  private PenstockException inDoubt(String fate) {
    String place =
        changes.values().stream().filter(Objects::nonNull).map(Entry::place).findFirst().orElse("");
    return ControlErrors.CANNOT_RESUME
        .error(
            "the last run ended during this commit, which " + fate + ".",
            "Look at the tables, undo what the run loaded, and use --restart.")
        .at(place);
  }
}
