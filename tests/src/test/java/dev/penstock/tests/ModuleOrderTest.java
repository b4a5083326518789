package dev.penstock.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModuleOrderTest {
  private static final List<String> CORE =
      List.of("api", "engine", "store", "parser", "sql", "control", "jdbc", "server", "cli");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.penstock");

  private static String[] packages(List<String> modules) {
    return modules.stream().map(module -> "dev.penstock." + module + "..").toArray(String[]::new);
  }

  @Test
  void coreModulesUseOnlyThoseBeforeThem() {
    for (int position = 0; position < CORE.size(); position++) {
      // The command prints its results with the writers of two adapters.
      List<String> modules = new ArrayList<>(CORE.subList(0, position + 1));
      modules.addAll(CORE.get(position).equals("cli") ? List.of("csv", "json") : List.of());
      String[] allowed = packages(modules);
      classes()
          .that()
          .resideInAPackage(allowed[position])
          .should()
          .onlyDependOnClassesThat(
              resideOutsideOfPackage("dev.penstock..").or(resideInAnyPackage(allowed)))
          .check(PRODUCT);
    }
  }

  @Test
  void apiNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.penstock.api..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.penstock.api..", "java..", "org.jspecify..")
        .check(PRODUCT);
  }

  @Test
  void adaptersSeeOnlyApi() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(CORE))
        .and()
        .resideOutsideOfPackage("dev.penstock.testkit..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(CORE.subList(1, CORE.size())))
        .check(PRODUCT);
  }

  @Test
  void onlyTheSqlLayersKnowCalcite() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            packages(List.of("parser", "sql", "control", "jdbc", "server", "cli")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.calcite..")
        .check(PRODUCT);
  }

  @Test
  void calcitesOwnOperatorsNeverRun() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.calcite.adapter.enumerable..", "org.apache.calcite.interpreter..")
        .check(PRODUCT);
  }
}
