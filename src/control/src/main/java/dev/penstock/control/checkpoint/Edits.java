package dev.penstock.control.checkpoint;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import dev.penstock.parser.Origin;
import dev.penstock.parser.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds out what has been done to a package since its checkpoint was written. */
public final class Edits {
  private final Map<String, Origin> steps = new HashMap<>();
  private final Map<String, String> taskNames = new HashMap<>();

  private Edits() {}

  /**
   * Warns of finished tasks that have changed, and throws if work that was done can no longer be
   * told.
   */
  public static void check(
      Journal journal, String root, Part.Block body, Consumer<PenstockException> warnings) {
    Map<String, Entry> entries = journal.within(root);
    if (entries.isEmpty()) {
      return;
    }
    Edits edits = new Edits();
    edits.addParts(root, body);
    entries.forEach(
        (key, entry) -> edits.check(key, key.indexOf("/!", root.length()), entry, warnings));
  }

  private void check(String key, int ownerEnd, Entry entry, Consumer<PenstockException> warnings) {
    Origin now = steps.get(ownerEnd < 0 ? key : key.substring(0, ownerEnd));
    boolean changed = now == null || (ownerEnd < 0 && !now.fingerprint().equals(entry.text()));
    if (changed && now != null && taskNames.containsKey(key)) {
      warnings.accept(
          ControlErrors.PACKAGE_CHANGED
              .error(
                  "the task "
                      + taskNames.get(key)
                      + " has changed since it finished, and is not run again. --restart would run it.",
                  "")
              .at(now.place()));
    } else if (changed && entry.weight() == Entry.Weight.WORK) {
      // It may be there still, in other words, and would then be done twice.
      throw ControlErrors.CANNOT_RESUME.error(
          "what stood at "
              + entry.place()
              + " has committed its work, and has since been changed, renamed or taken out.",
          "Put it back as it was, and write any correction as a new statement after it. Or use --restart.");
    }
  }

  private void addParts(String block, Part.Block body) {
    List<String> keys = Keys.ofParts(block, body.parts());
    for (int at = 0; at < keys.size(); at++) {
      add(keys.get(at), body.parts().get(at));
    }
  }

  private void add(String key, Part part) {
    if (part instanceof Part.Graph graph) {
      for (Part.Task task : graph.tasks()) {
        String own = Keys.ofTask(key, task);
        steps.put(own, task.origin());
        taskNames.put(own, task.name());
        add(own + Keys.BODY, task.body());
      }
      return;
    }
    steps.put(key, part.origin());
    if (part instanceof Part.Block block) {
      addParts(key, block);
    }
    List<Part.Block> inside = part.blocks();
    for (int at = 0; at < inside.size(); at++) {
      addParts(part instanceof Part.If ? Keys.ofBranch(key, at) : key + Keys.BODY, inside.get(at));
    }
  }
}
