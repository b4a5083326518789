package dev.penstock.engine.flow;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.Column;
import dev.penstock.api.Lifecycle;
import dev.penstock.api.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of binding a component.
 *
 * @param work the object that does its work; null if the bind threw
 * @param outputs the columns that it declared
 * @param columnsRead the lineage ids of the input columns that it asked for
 * @param replaced for an output that takes an input's place, the lineage id of that input by its
 *     own
 * @param carries whether its outputs start with copies of its first input's columns
 * @param foundNoRows whether a source had nothing to guess its columns from
 */
public record Binding(
    @Nullable Lifecycle work,
    List<Column> outputs,
    Set<Integer> columnsRead,
    Map<Integer, Integer> replaced,
    boolean carries,
    boolean foundNoRows,
    Validation validation) {

  /** Binds to find out what columns a component makes. */
  public static Binding derive(
      Configured configured,
      List<List<Column>> inputs,
      BiFunction<String, Type, Column> newColumn) {
    return new ColumnBinder(configured, inputs, newColumn).bind();
  }

  /** Binds for a run, checking that the columns are still those that were planned. */
  public static Binding of(Node node) {
    return new ColumnBinder(node).bind();
  }

  /** This binding, if it is valid. */
  public Binding orThrow() {
    validation.orThrow();
    return this;
  }

  /** The working object of a valid binding. */
  public <T extends Lifecycle> T work(Class<T> kind) {
    return kind.cast(requireNonNull(orThrow().work()));
  }
}
