package dev.penstock.sql.plan;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.Location;
import dev.penstock.engine.Names;
import dev.penstock.engine.plugin.ComponentType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses a file's reader or writer by the ending of its name. */
public final class FileFormats {
  private static final Pattern PACKING = Pattern.compile("\\.(gz|zip)$");

  private FileFormats() {}

  public static ComponentType readerOf(String path, List<ComponentType> known) {
    return byEnding(PACKING.matcher(Names.key(path)).replaceFirst(""), known)
        .orElseThrow(
            () ->
                ErrorCode.BAD_ARGUMENT.error(
                    "the name " + new Location(path) + " does not say how to read it.",
                    "Call its reader, as in csv('...'), or use one of the endings "
                        + endings(known)
                        + ". A table's name takes no single quotes."));
  }

  /** The destination of this name if one is given, and else the one for such files. */
  public static ComponentType writerOf(
      String path, Optional<String> format, List<ComponentType> known) {
    List<String> names = known.stream().map(ComponentType::name).toList();
    if (format.isPresent()) {
      return known.stream()
          .filter(type -> type.name().equalsIgnoreCase(format.get()))
          .findFirst()
          .or(() -> byEnding("." + Names.key(format.get()), known))
          .orElseThrow(
              () ->
                  ErrorCode.BAD_ARGUMENT.error(
                      "there is no format " + format.get() + ".",
                      Names.suggestion(format.get(), names)));
    }
    return byEnding(Names.key(path).replaceFirst("\\.gz$", ""), known)
        .orElseThrow(
            () ->
                ErrorCode.BAD_ARGUMENT.error(
                    "the name " + new Location(path) + " does not say what to write.",
                    "End it in one of "
                        + endings(known)
                        + ", or add an option such as (FORMAT csv)."));
  }

  private static Optional<ComponentType> byEnding(String name, List<ComponentType> known) {
    return known.stream()
        .filter(type -> type.extensions().stream().anyMatch(name::endsWith))
        .findFirst();
  }

  private static String endings(List<ComponentType> known) {
    return known.stream()
        .flatMap(type -> type.extensions().stream())
        .sorted()
        .collect(joining(" "));
  }
}
