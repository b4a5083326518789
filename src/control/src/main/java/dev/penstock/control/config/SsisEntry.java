package dev.penstock.control.config;

import dev.penstock.api.PenstockException;
import dev.penstock.control.files.ControlErrors;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of an SSIS configuration, from a .dtsConfig file or a table.
 *
 * @param valueType SSIS's name for the value's type, such as Int32
 */
record SsisEntry(String path, @Nullable String value, @Nullable String valueType) {
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?i)\\\\Package\\.Variables\\[(?:User::)?([^\\]:]+)\\]\\.(?:Value|Properties\\[Value\\])");
  private static final Pattern CONNECTION =
      Pattern.compile(
          "(?i)\\\\Package\\.Connections\\[([^\\]]+)\\]\\.(?:ConnectionString|Properties\\[ConnectionString\\])");

  /** Empty, with a warning, for a property that Penstock does not have. */
  Optional<Setting> toSetting(
      Setting.Layer layer, String origin, Consumer<PenstockException> warnings) {
    Optional<Setting> setting =
        Stream.of(VARIABLE, CONNECTION)
            .map(pattern -> pattern.matcher(path.strip()))
            .filter(Matcher::matches)
            .findFirst()
            .map(found -> Setting.of(found.group(1), value, layer, origin));
    if (setting.isEmpty()) {
      warnings.accept(
          ControlErrors.BAD_CONFIGURATION.error(
              origin
                  + ": "
                  + path
                  + " is neither a variable's value nor a connection string, so it is left out.",
              ""));
    }
    return setting;
  }
}
