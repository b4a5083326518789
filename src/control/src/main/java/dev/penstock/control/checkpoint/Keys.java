package dev.penstock.control.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.penstock.engine.Names;
import dev.penstock.parser.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Names the steps of a package by what they say and where they are nested, not by their position,
 * so that a package can be corrected between two runs. A name that starts with ! belongs to the
 * step before it.
 */
public final class Keys {
  public static final String BODY = "/body";
  public static final String CHOICE = "/!choice";
  public static final String BEGUN = "/!begun";
  public static final String ROWS = "/!rows";
  public static final String PROGRESS = "/!progress";
  public static final String CHILD = "/!package";
  public static final String HANDLERS = "/!on";

  private Keys() {}

  /**
   * The key of each part of a block. That of a graph is the block's own, under which its tasks are.
   */
  public static List<String> ofParts(String block, List<Part> parts) {
    Map<String, Integer> seen = new HashMap<>();
    List<String> keys = new ArrayList<>();
    for (Part part : parts) {
      String stem = stemOf(part);
      keys.add(
          part instanceof Part.Graph
              ? block
              : block + "/" + stem + "." + seen.merge(stem, 1, Integer::sum));
    }
    return keys;
  }

  private static String stemOf(Part part) {
    if (part instanceof Part.For loop) {
      return "for-" + loop.query().origin().fingerprint();
    }
    if (part instanceof Part.While loop) {
      return "while-" + loop.condition().origin().fingerprint();
    }
    if (part instanceof Part.If choice) {
      return "if-"
          + hash(
              choice.branches().stream()
                  .map(Part.Branch::condition)
                  .filter(Objects::nonNull)
                  .map(each -> each.origin().fingerprint())
                  .collect(joining()));
    }
    return part instanceof Part.Block ? "begin" : part.origin().fingerprint();
  }

  public static String ofTask(String block, Part.Task task) {
    return block + "/task-" + hash(Names.key(task.name()));
  }

  public static String ofBranch(String choice, long branch) {
    return choice + "/branch-" + branch;
  }

  public static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 24);
  }

  /** Whether a key is this one, or that of a step inside it. */
  static boolean isWithin(String key, String outer) {
    return key.startsWith(outer)
        && (key.length() == outer.length() || key.charAt(outer.length()) == '/');
  }
}
