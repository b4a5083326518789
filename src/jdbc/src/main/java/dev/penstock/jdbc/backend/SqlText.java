package dev.penstock.jdbc.backend;

import dev.penstock.parser.ParsedStatement;
import dev.penstock.parser.Script;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL as the caller gave it. It is parsed where it runs, and only once. */
public final class SqlText {
  private final String text;
  private volatile @Nullable List<ParsedStatement> statements;

  public SqlText(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  List<ParsedStatement> statements() {
    List<ParsedStatement> parsed = statements;
    if (parsed == null) {
      parsed = Script.parse("", text);
      statements = parsed;
    }
    return parsed;
  }
}
