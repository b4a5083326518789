package dev.penstock.web;

import static java.util.Objects.requireNonNull;

import dev.penstock.api.SqlFunction;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Puts HTTP statuses into words. */
public final class StatusFunctions {
  private StatusFunctions() {}

  /** Apart from the functions, whose class is loaded at every start. */
  private static final class Texts {
    static final Properties BY_CODE = load();

    private static Properties load() {
      try (InputStream in = Texts.class.getResourceAsStream("statuses.properties")) {
        Properties texts = new Properties();
        texts.load(requireNonNull(in));
        return texts;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @SqlFunction(doc = "The name of an HTTP status.", selfContained = true)
  public static @Nullable String httpStatusText(int status) {
    return Texts.BY_CODE.getProperty(Integer.toString(status));
  }

  @SqlFunction(
      doc = "The name of an HTTP status, and what IIS means by its substatus.",
      takesNull = true,
      selfContained = true)
  public static @Nullable String httpStatusText(int status, @Nullable Integer substatus) {
    String name = httpStatusText(status);
    String detail = substatus == null ? null : Texts.BY_CODE.getProperty(status + "." + substatus);
    return detail == null ? name : name + ": " + detail;
  }
}
