package dev.penstock.parser;

import dev.penstock.api.PenstockException;
import java.util.List;
import java.util.Map;

/**
 * A package as it was read.
 *
 * @param configurations its CONFIGURE clauses, in order
 * @param problems every error of syntax that was found; with any, the rest is only what could be
 *     read
 * @param unread what the statements with such errors would declare or define, with their places
 */
public record PackageSyntax(
    Part.Block body,
    List<ConfigurationTable> configurations,
    List<PenstockException> problems,
    Map<String, String> unread) {
  /**
   * CONFIGURE FROM.
   *
   * @param query gives the path, the value and the type of each entry
   * @param partsBefore how many parts of the body come before it
   */
  public record ConfigurationTable(ParsedStatement query, int partsBefore) {}

  /** Reads a package. The name is that of its file. */
  public static PackageSyntax parse(String name, String text) {
    return new PackageParser(new TokenCursor(Script.source(name, text))).whole();
  }
}
