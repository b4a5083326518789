package dev.penstock.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.penstock.api.PenstockException;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of secret variables, which are masked in any text that is shown or kept. */
public final class Secrets {
  private static final String MASK = "***";

  // A message cuts a long value short, so its start must be known alone.
  private static final int TELLING_START = 12;

  // The longest first, since one may hold another.
  private final Set<String> spellings =
      new ConcurrentSkipListSet<>(
          Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));

  public void add(String value) {
    if (!value.isBlank()) {
      spellings.addAll(
          List.of(value, value.strip(), value.replace("'", "''"), URLEncoder.encode(value, UTF_8)));
      // A program's output is logged a line at a time.
      value
          .lines()
          .map(String::strip)
          .filter(line -> line.length() > TELLING_START)
          .forEach(spellings::add);
    }
  }

  /** Whether the text holds a secret. */
  public boolean areIn(@Nullable String text) {
    return text != null && spellings.stream().anyMatch(text::contains);
  }

  public String mask(String text) {
    String masked = text;
    for (String secret : spellings) {
      masked = masked.replace(secret, MASK);
      if (secret.length() > TELLING_START) {
        masked = maskStarts(masked, secret);
      }
    }
    return masked;
  }

  private static String maskStarts(String text, String secret) {
    String start = secret.substring(0, TELLING_START);
    StringBuilder masked = new StringBuilder();
    int done = 0;
    for (int at = text.indexOf(start); at >= 0; at = text.indexOf(start, Math.max(done, at + 1))) {
      int length = TELLING_START;
      while (length < secret.length() && text.regionMatches(at + length, secret, length, 1)) {
        length++;
      }
      if (text.startsWith("\"...", at + length)) {
        masked.append(text, done, at).append(MASK);
        done = at + length;
      }
    }
    return masked.append(text, done, text.length()).toString();
  }

  /** The error itself if it gives none away. Else its causes are left off. */
  public PenstockException mask(PenstockException error) {
    boolean tells =
        !spellings.isEmpty()
            && Stream.concat(
                    Throwables.getCausalChain(error).stream(), Stream.of(error.getSuppressed()))
                .map(String::valueOf)
                .anyMatch(words -> !mask(words).equals(words));
    return tells ? error.code().error(mask(error.problem()), mask(error.wayOut())) : error;
  }
}
