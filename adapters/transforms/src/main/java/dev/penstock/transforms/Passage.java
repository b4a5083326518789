package dev.penstock.transforms;

import dev.penstock.api.Binder;
import dev.penstock.api.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns that a stage hands on from its first input, ahead of any that it adds.
 *
 * @param outputs the copy of each of the inputs
 */
record Passage(List<Column> inputs, List<Column> outputs) {
  static Passage declare(Binder binder) {
    List<Column> inputs = binder.carried();
    List<Column> outputs = new ArrayList<>();
    for (Column input : inputs) {
      if (outputs.stream().anyMatch(other -> other.name().equalsIgnoreCase(input.name()))) {
        throw TransformCodes.DUPLICATE_COLUMN.error(
            "its input has several columns named " + input.name() + ".", "Rename them with AS.");
      }
      outputs.add(binder.output(input.name(), input.type()));
    }
    return new Passage(inputs, outputs);
  }
}
