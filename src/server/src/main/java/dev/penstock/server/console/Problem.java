package dev.penstock.server.console;

import dev.penstock.api.PenstockException;

/** An error as a page gets it. */
record Problem(String code, String problem, String wayOut) {
  static Problem of(PenstockException error) {
    return new Problem(error.code().name(), error.problem(), error.wayOut());
  }
}
