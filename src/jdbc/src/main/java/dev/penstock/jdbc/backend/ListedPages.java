package dev.penstock.jdbc.backend;

import dev.penstock.api.Column;
import dev.penstock.api.Vector;
import dev.penstock.sql.listing.Listing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listing, as one page. */
public final class ListedPages implements Pages {
  private final Listing listing;
  private boolean given;

  public ListedPages(Listing listing) {
    this.listing = listing;
  }

  @Override
  public List<Column> columns() {
    return listing.columns();
  }

  @Override
  public @Nullable Page next() {
    int size = listing.rows().size();
    if (given || size == 0) {
      return null;
    }
    given = true;
    List<Vector> vectors =
        columns().stream().map(column -> Vector.of(column.type(), size)).toList();
    for (int row = 0; row < size; row++) {
      for (int column = 0; column < vectors.size(); column++) {
        vectors.get(column).set(row, listing.rows().get(row).get(column));
      }
    }
    return new Page(vectors, size);
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void close() {}
}
