package dev.penstock.store.attached;

import dev.penstock.api.ValueText;
import java.util.Map;

/**
 * How to reach a database, as the catalog keeps it. It holds no secret.
 *
 * @param options the driver's properties, such as {@code user}
 */
public record Attachment(String name, Setting url, Map<String, Setting> options) {
  /** Whether a setting is named as passwords are, or is a URL or a connection string with one. */
  public static boolean mayHoldSecret(String name, String value) {
    return JdbcUrl.isSecret(name)
        || !JdbcUrl.split(";" + value).properties().isEmpty()
        || !JdbcUrl.split(value).properties().isEmpty();
  }

  /** A value, or the name of the environment variable that holds it. */
  public record Setting(String text, boolean fromEnvironment) {
    @Override
    public String toString() {
      return fromEnvironment ? "ENV " + ValueText.literal(text) : text;
    }
  }
}
