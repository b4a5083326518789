package dev.penstock.sql;

import dev.penstock.api.Destination;
import dev.penstock.api.Source;
import dev.penstock.api.SqlFunction;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.sql.Grants.Grant;
import java.util.Map;
import java.util.Optional;

/** The grants that components and adapters' functions need. What says nothing is not trusted. */
public final class ComponentRules {
  private ComponentRules() {}

  /** The grant that any call of it needs. */
  public static Optional<Grant> needs(ComponentType type) {
    if (type.is(Destination.class)) {
      return type.isSelfContained() ? Optional.empty() : Optional.of(Grant.EXPORT);
    }
    if (type.isCalled() || isNativeSql(type)) {
      return Optional.of(Grant.CODE);
    }
    return type.isSelfContained()
        ? Optional.empty()
        : Optional.of(type.is(Source.class) ? Grant.FILES : Grant.CODE);
  }

  public static Optional<Grant> needs(JavaFunction function) {
    SqlFunction mark = function.method().getAnnotation(SqlFunction.class);
    return mark != null && mark.selfContained() ? Optional.empty() : Optional.of(Grant.CODE);
  }

  private static boolean isNativeSql(ComponentType type) {
    return type.parameters().stream().anyMatch(Parameter::isSql);
  }

  /** Before its arguments are computed. */
  public static void check(ComponentType type, Permissions permissions) {
    if (!permissions.isOwner()) {
      needs(type).ifPresent(grant -> permissions.require(grant, "call " + type.name()));
    }
  }

  /** Before it is built. */
  static void check(ComponentType type, Map<String, String> arguments, VisibleCatalog catalog) {
    Permissions permissions = catalog.permissions();
    if (permissions.isOwner()) {
      return;
    }
    check(type, permissions);
    for (Parameter parameter : type.parameters()) {
      if (parameter.namesVariable()
          && (arguments.containsKey(parameter.name()) || parameter.orElse() != null)) {
        permissions.require(Grant.CODE, "name an environment variable in " + parameter.name());
      }
    }
    if (isNativeSql(type)) {
      Optional.ofNullable(arguments.get("database")).ifPresent(catalog::requireDatabase);
    }
    Optional.ofNullable(arguments.get("bookmark")).ifPresent(catalog::requireBookmark);
  }
}
