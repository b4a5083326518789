package dev.penstock.sql;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.store.Home;
import dev.penstock.store.View;

/** How the plain names in a text find their tables. */
public record Naming(Home home, Temporary temporary) {
  /** What becomes of the connection's temporary tables. */
  public enum Temporary {
    /** They come before all others. */
    SEEN,
    /** In a view, which means the same to everyone. */
    HIDDEN,
    /** In a view that is being made, which would go on to mean another table. */
    REFUSED
  }

  /** For the text of a stored view. */
  public static Naming of(View view) {
    return new Naming(requireNonNullElse(view.home(), Home.MAIN), Temporary.HIDDEN);
  }
}
