package dev.penstock.control.checkpoint;

import com.google.common.collect.Comparators;
import dev.penstock.api.Column;
import dev.penstock.parser.Origin;
import dev.penstock.parser.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * That a step is done, and what came of it. Its fields are the stored format.
 *
 * @param text the fingerprint of the step as it was written
 * @param inputs the fingerprint of the values of the variables that it names
 * @param number the branch that was taken, the iterations that are done, or 1 for a task that
 *     failed
 * @param written the rows that it wrote
 * @param variables those that it gave a value, which is null where that may not be stored
 * @param rows those of a loop
 */
public record Entry(
    String place,
    String text,
    String inputs,
    Weight weight,
    long number,
    long written,
    Map<String, @Nullable Parameter> variables,
    @Nullable LoopRows rows) {
  /** How firmly a later run holds to an entry. */
  public enum Weight {
    /**
     * The step changed nothing. It is done again if it has changed, or if nothing firmer came after
     * it.
     */
    LIGHT,
    /** It changed nothing, but stands even if no work came after it. */
    FIRM,
    /** It changed only temporary tables, so it stands for as long as they do. */
    PASSING,
    /** It did work, which must never be done again. */
    WORK;

    public boolean changedAnything() {
      return this == PASSING || this == WORK;
    }
  }

  /** The rows of a FOR, as text. */
  public record LoopRows(List<Column> columns, List<List<@Nullable String>> values) {}

  public static Entry of(Origin origin, String inputs, Weight weight) {
    return new Entry(origin.place(), origin.fingerprint(), inputs, weight, 0, 0, Map.of(), null);
  }

  public Entry withWeight(Weight other) {
    return new Entry(place, text, inputs, other, number, written, variables, rows);
  }

  public Entry withNumber(long other) {
    return new Entry(place, text, inputs, weight, other, written, variables, rows);
  }

  public Entry withWritten(long other) {
    return new Entry(place, text, inputs, weight, number, other, variables, rows);
  }

  public Entry withVariables(Map<String, @Nullable Parameter> others) {
    return new Entry(place, text, inputs, weight, number, written, others, rows);
  }

  public Entry withRows(LoopRows others) {
    return new Entry(place, text, inputs, weight, number, written, variables, others);
  }

  /** For a container, with one more of the steps inside it. */
  public Entry plus(Entry part) {
    return withWeight(Comparators.max(weight, part.weight)).withWritten(written + part.written);
  }

  /** Whether it spares a step that would now start as this one does. */
  public boolean standsFor(Entry now) {
    return weight.changedAnything() || (text.equals(now.text) && inputs.equals(now.inputs));
  }

  /**
   * Whether doing the step again does no harm, and brings back a variable that could not be stored.
   */
  public boolean isWorthRepeating() {
    return !weight.changedAnything() && variables.values().stream().anyMatch(Objects::isNull);
  }
}
