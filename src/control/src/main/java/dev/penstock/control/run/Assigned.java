package dev.penstock.control.run;

import dev.penstock.parser.Parameter;
import dev.penstock.sql.Variables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The variables from outside a container that have been set inside it. */
final class Assigned {
  private final @Nullable Assigned outer;
  private final Variables outside;
  private final Map<String, Optional<Parameter>> before = new HashMap<>();
  private final Map<String, Optional<Parameter>> after = new HashMap<>();

  Assigned(@Nullable Assigned outer, Variables outside) {
    this.outer = outer;
    this.outside = outside;
  }

  /** Notes, here and further out, that the variable which this scope holds has changed. */
  void note(String name, Variables holder, Optional<Parameter> old) {
    if (outside.holderOf(name).equals(Optional.of(holder))) {
      synchronized (this) {
        before.putIfAbsent(name, old);
        after.put(name, holder.find(name));
      }
      if (outer != null) {
        outer.note(name, holder, old);
      }
    }
  }

  /** Their values now. One that is lost is empty. */
  synchronized Map<String, Optional<Parameter>> values() {
    return new HashMap<>(after);
  }

  /** The values that they had before. */
  synchronized Map<String, Optional<Parameter>> formerValues() {
    return new HashMap<>(before);
  }
}
