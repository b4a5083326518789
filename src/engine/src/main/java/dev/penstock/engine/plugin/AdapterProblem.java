package dev.penstock.engine.plugin;

import dev.penstock.api.PenstockException;
import dev.penstock.engine.AdapterCode;
import dev.penstock.engine.EngineErrors;

/**
 * Why an adapter was left out.
 *
 * @param origin its path, or "class path"
 * @param error starts with the place
 */
public record AdapterProblem(String origin, PenstockException error) {
  /** For whatever was thrown while it was being loaded. */
  public static AdapterProblem of(String origin, Throwable thrown) {
    if (thrown instanceof PenstockException known) {
      return new AdapterProblem(
          origin, known.problem().startsWith(origin) ? known : known.at(origin));
    }
    String wayOut = "Replace it, or take it out.";
    if (thrown instanceof UnsupportedClassVersionError) {
      wayOut = "Compile it with --release " + Runtime.version().feature() + " or lower.";
    } else if (thrown instanceof NoClassDefFoundError
        || thrown instanceof ClassNotFoundException
        || thrown instanceof TypeNotPresentException) {
      wayOut = AdapterCode.NEEDS_JARS;
    }
    return new AdapterProblem(
        origin,
        EngineErrors.ADAPTER_BROKEN.error(
            origin + " cannot be loaded: " + thrown + ".", wayOut, thrown));
  }

  /** Its file's or folder's name, less the ending. */
  public String name() {
    return origin.replaceFirst(".*[/\\\\]", "").replaceFirst("(?i)\\.(java|jar)$", "");
  }
}
