package dev.penstock.sql.plan;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.jspecify.annotations.Nullable;

/** Finds schemas or tables for Calcite one name at a time, so that none is ever listed. */
final class NameLookup<T> implements Lookup<T> {
  private final Function<String, Optional<T>> finder;
  private final Map<String, Optional<T>> found = new HashMap<>();

  NameLookup(Function<String, Optional<T>> finder) {
    this.finder = finder;
  }

  @Override
  public @Nullable T get(String name) {
    return found.computeIfAbsent(name, finder).orElse(null);
  }

  @Override
  public @Nullable Named<T> getIgnoreCase(String name) {
    T entity = get(name);
    return entity == null ? null : new Named<>(name, entity);
  }

  @Override
  public Set<String> getNames(LikePattern pattern) {
    return Set.of();
  }
}
