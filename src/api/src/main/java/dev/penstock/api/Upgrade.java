package dev.penstock.api;

import java.util.Map;

/**
 * Brings the arguments that a virtual table has saved up to a newer version of its component. Name
 * the class in {@link Plugin#upgrade}; it needs a constructor without parameters.
 */
@FunctionalInterface
public interface Upgrade {
  /**
   * Changes the arguments of one version into those of the next. Called for each version in turn.
   *
   * @param version the version that the arguments are for now
   * @param arguments as text, under their names in SQL; one that was not given is absent
   */
  void toNext(int version, Map<String, String> arguments) throws Exception;
}
