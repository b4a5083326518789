package dev.penstock.control.files;

import static java.util.stream.Collectors.joining;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.engine.EngineErrors;
import java.util.List;
import java.util.stream.Stream;

/** The codes of the errors and warnings of packages. */
public final class ControlErrors {
  public static final ErrorCode BAD_CONFIGURATION = new ErrorCode("BAD_CONFIGURATION", "F0000");
  public static final ErrorCode ALREADY_RUNNING = new ErrorCode("ALREADY_RUNNING", "55006");
  public static final ErrorCode UNFINISHED_RUN = new ErrorCode("UNFINISHED_RUN", "55000");
  public static final ErrorCode CANNOT_RESUME = new ErrorCode("CANNOT_RESUME", "55000");
  public static final ErrorCode PACKAGE_CHANGED = new ErrorCode("PACKAGE_CHANGED", "01000");
  public static final ErrorCode NO_CHECKPOINT = new ErrorCode("NO_CHECKPOINT", "01000");

  private ControlErrors() {}

  /** Throws the first problem, if there is one, with the others after its way out. */
  public static void throwIfAny(List<PenstockException> problems) {
    if (problems.size() == 1) {
      throw problems.get(0);
    }
    if (!problems.isEmpty()) {
      PenstockException first = problems.get(0);
      String rest = problems.stream().skip(1).map(Throwable::getMessage).collect(joining("\n"));
      PenstockException all = EngineErrors.adding(first, "\n" + rest);
      problems.forEach(all::addSuppressed);
      throw all;
    }
  }

  /** The problems that {@link #throwIfAny} has put into one. */
  public static List<PenstockException> partsOf(PenstockException error) {
    List<PenstockException> parts =
        Stream.of(error.getSuppressed())
            .filter(PenstockException.class::isInstance)
            .map(PenstockException.class::cast)
            .toList();
    return parts.isEmpty() ? List.of(error) : parts;
  }
}
