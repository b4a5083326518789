package dev.penstock.cli;

import static java.util.stream.Collectors.joining;

import dev.penstock.sql.listing.ComponentFacts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes components from their own declarations. */
final class ComponentText {
  private static final List<String> KINDS =
      List.of("source", "transform", "async transform", "destination", "procedure", "log provider");

  private ComponentText() {}

  /** For a terminal. Outside adapters come last, where they stay in sight. */
  static String listing(List<ComponentFacts> components) {
    return components.stream()
        .sorted(Comparator.comparing(each -> !each.isBuiltIn()))
        .map(ComponentText::entry)
        .collect(joining("\n"));
  }

  private static String entry(ComponentFacts component) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s  (%s, version %s, %s)"
            .formatted(
                component.name(), component.kind(), component.version(), component.origin()));
    lines.add("  " + component.doc());
    int width =
        component.arguments().stream().mapToInt(each -> each.toString().length()).max().orElse(0);
    for (ComponentFacts.Argument argument : component.arguments()) {
      String padding = " ".repeat(width - argument.toString().length() + 2);
      lines.add(("    " + argument + padding + argument.doc()).stripTrailing());
    }
    return lines.stream().map(Cells::escapeControls).collect(joining("\n", "", "\n"));
  }

  /** The page of the manual. */
  static String reference(List<ComponentFacts> components) {
    Map<String, List<ComponentFacts>> byKind =
        components.stream()
            .filter(ComponentFacts::isBuiltIn)
            .collect(Collectors.groupingBy(ComponentFacts::kind));
    StringBuilder page =
        new StringBuilder(
            """
            # Components

            This page is generated from the components' own declarations. To write it again:

                ./penstock adapters reference > docs/components.md

            Arguments are given in this order, or by name. "Grant" is what a [server's user](permissions.md) needs.
            """);
    for (String kind : KINDS) {
      if (byKind.containsKey(kind)) {
        page.append("\n## ")
            .append(Character.toUpperCase(kind.charAt(0)))
            .append(kind.substring(1))
            .append("s\n");
        byKind.get(kind).forEach(component -> page.append(section(component)));
      }
    }

    page.append(
        "\n## Functions\n\nThese come from adapters. SQL's own are in [Functions](functions.md).\n");
    page.append("\n| Function | Gives |\n|---|---|\n");
    for (ComponentFacts function : byKind.getOrDefault("function", List.of())) {
      page.append(row("`" + function.name() + "(" + function.signature() + ")`", function.doc()));
    }
    return page.toString();
  }

  private static String section(ComponentFacts component) {
    StringBuilder text = new StringBuilder("\n### " + component.name() + "\n\n" + component.doc());
    if (!component.endings().isEmpty()) {
      text.append(" Files: `").append(String.join("`, `", component.endings())).append("`.");
    }
    component
        .grant()
        .ifPresent(grant -> text.append(" Grant: `").append(grant.word()).append("`."));
    text.append(" Version ").append(component.version()).append(".\n");
    if (!component.arguments().isEmpty()) {
      text.append("\n| Argument | Type | Default | Meaning |\n|---|---|---|---|\n");
    }
    for (ComponentFacts.Argument argument : component.arguments()) {
      text.append(
          row(
              "`" + argument.name() + "`",
              argument.type(),
              argument
                  .orElse()
                  .map(value -> "`" + value + "`")
                  .orElse(argument.required() ? "required" : ""),
              argument.doc()));
    }
    return text.toString();
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|").replace("<", "&lt;"))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
