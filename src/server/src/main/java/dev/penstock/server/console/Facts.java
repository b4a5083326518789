package dev.penstock.server.console;

import dev.penstock.api.Destination;
import dev.penstock.api.Source;
import dev.penstock.engine.plugin.ComponentRegistry;
import dev.penstock.engine.plugin.ComponentType;
import dev.penstock.engine.plugin.Parameter;
import dev.penstock.parser.Keywords;
import dev.penstock.sql.ComponentRules;
import dev.penstock.sql.Grants;
import dev.penstock.sql.session.Session;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a page needs to know of the server, apart from the tables. */
record Facts(List<String> allowed, List<String> reserved, List<Offer> components) {
  /**
   * A component.
   *
   * @param lacks the grant that it needs, if the user does not have that
   */
  record Offer(
      String name, String kind, String doc, List<Argument> arguments, @Nullable String lacks) {}

  /** A table input or a property. */
  record Argument(String name, String doc, boolean required, @Nullable String orElse) {}

  static Facts of(Session session, Grants grants) {
    return new Facts(
        grants.allowed().stream().sorted().map(Grants.Grant::word).toList(),
        Keywords.RESERVED.stream().sorted().toList(),
        Stream.concat(
                session.components().all().stream(), session.components().destinations().stream())
            .filter(type -> lacking(type, grants).isEmpty() || isBuiltIn(type, session))
            .map(type -> offer(type, grants))
            .toList());
  }

  private static Offer offer(ComponentType type, Grants grants) {
    return new Offer(
        type.name(),
        kindOf(type),
        type.doc(),
        Stream.concat(
                type.inputs().stream()
                    .map(name -> new Argument(name, "a table or a query", true, null)),
                type.parameters().stream().map(Facts::argument))
            .toList(),
        lacking(type, grants).map(Grants.Grant::word).orElse(null));
  }

  private static Optional<Grants.Grant> lacking(ComponentType type, Grants grants) {
    return ComponentRules.needs(type).filter(grant -> !grants.allowed().contains(grant));
  }

  /** Those are in the manual. Of the owner's adapters, a user hears only if they may be called. */
  private static boolean isBuiltIn(ComponentType type, Session session) {
    return session.components().originOf(type).equals(ComponentRegistry.BUILT_IN);
  }

  private static Argument argument(Parameter property) {
    boolean takesAny = property.takesRest() || property.takesOthers();
    return new Argument(
        property.name(),
        property.doc(),
        !property.optional() && property.orElse() == null && !takesAny,
        property.orElse());
  }

  private static String kindOf(ComponentType type) {
    if (type.is(Source.class)) {
      return "source";
    }
    if (type.is(Destination.class)) {
      return "destination";
    }
    return type.inputs().isEmpty() ? "procedure" : "transform";
  }
}
