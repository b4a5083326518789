package dev.penstock.sql.listing;

import dev.penstock.engine.Names;
import dev.penstock.engine.expression.Constant;
import dev.penstock.engine.function.FunctionLibrary;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses names, in any case. Of names that differ only in case, one in the given case wins. */
public final class NameFilter {
  public static final NameFilter ANY = new NameFilter(null);

  private static final Pattern ESCAPE = Pattern.compile("\\\\([%_\\\\])?");

  private final @Nullable String like;

  private NameFilter(@Nullable String like) {
    this.like = like;
  }

  /** As in LIKE, with a backslash before a plain %, _ or backslash. Null takes every name. */
  public static NameFilter pattern(@Nullable String pattern) {
    if (pattern == null || pattern.equals("%")) {
      return ANY;
    }
    // Tools pass names unescaped too, so any other backslash is a plain one.
    return new NameFilter(
        ESCAPE.matcher(pattern).replaceAll(found -> found.group(1) == null ? "$0$0" : "$0"));
  }

  /** One name. Null takes every name. */
  public static NameFilter exactly(@Nullable String name) {
    return name == null ? ANY : new NameFilter(name.replaceAll("[%_\\\\]", "\\\\$0"));
  }

  <T> List<T> select(Collection<T> all, Function<T, String> nameOf) {
    List<T> alike = all.stream().filter(each -> fits("ilike", nameOf.apply(each))).toList();
    Set<String> inGivenCase =
        alike.stream().map(nameOf).filter(name -> fits("like", name)).collect(Collectors.toSet());
    Set<String> taken = inGivenCase.stream().map(Names::key).collect(Collectors.toSet());
    return alike.stream()
        .filter(
            each ->
                inGivenCase.contains(nameOf.apply(each))
                    || !taken.contains(Names.key(nameOf.apply(each))))
        .toList();
  }

  List<String> select(Collection<String> names) {
    return select(names, Function.identity());
  }

  boolean takes(String name) {
    return fits("ilike", name);
  }

  private boolean fits(String operator, String name) {
    return like == null
        || Boolean.TRUE.equals(
            Constant.evaluate(
                    FunctionLibrary.standard()
                        .call(operator, Constant.of(name), Constant.of(like), Constant.of("\\")))
                .value());
  }
}
