package dev.penstock.control.files;

import com.google.common.base.Suppliers;
import dev.penstock.api.Type;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.parser.Parameter;
import dev.penstock.sql.Secrets;
import dev.penstock.sql.Variables;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.Supplier;

/** The variables that a package has without declaring them. */
public final class SystemVariables {
  public static final String RUN_ID = "@run_id";
  public static final String START_TIME = "@start_time";
  public static final String MACHINE_NAME = "@machine_name";
  public static final String PACKAGE_NAME = "@package_name";
  public static final String PACKAGE_FOLDER = "@package_folder";
  public static final String TASK_NAME = "@task_name";

  // These are there only in handlers.
  public static final String TASK_STATUS = "@task_status";
  public static final String TASK_ROWS = "@task_rows";
  public static final String ERROR_TASK = "@error_task";
  public static final String ERROR_CODE = "@error_code";
  public static final String ERROR_MESSAGE = "@error_message";
  public static final String WARNING_CODE = "@warning_code";
  public static final String WARNING_MESSAGE = "@warning_message";

  public static final Set<String> NAMES =
      Set.of(
          RUN_ID,
          START_TIME,
          MACHINE_NAME,
          PACKAGE_NAME,
          PACKAGE_FOLDER,
          TASK_NAME,
          TASK_STATUS,
          TASK_ROWS,
          ERROR_TASK,
          ERROR_CODE,
          ERROR_MESSAGE,
          WARNING_CODE,
          WARNING_MESSAGE);

  /** Those that every package has for itself. */
  public static final Set<String> OF_PACKAGE =
      Set.of(RUN_ID, START_TIME, MACHINE_NAME, PACKAGE_NAME, PACKAGE_FOLDER, TASK_NAME);

  private static final Supplier<String> MACHINE = Suppliers.memoize(SystemVariables::lookUpMachine);

  private SystemVariables() {}

  public static Parameter text(String value) {
    return new Parameter(Type.VARCHAR, value);
  }

  /** The outermost scope of a package. */
  public static Variables scopeOf(PackageFile file, Header run, String task, Secrets secrets) {
    Variables scope = new Variables(secrets);
    scope.fix(RUN_ID, text(run.runId()));
    scope.fix(START_TIME, new Parameter(Type.TIMESTAMP, run.startTime()));
    scope.fix(MACHINE_NAME, text(machineName()));
    scope.fix(PACKAGE_NAME, text(file.name()));
    scope.fix(PACKAGE_FOLDER, text(file.folder().toString()));
    scope.fix(TASK_NAME, text(task));
    return scope;
  }

  public static String machineName() {
    return MACHINE.get();
  }

  private static String lookUpMachine() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      // Java gives the name only in this message, when it has no address.
      return String.valueOf(e.getMessage()).replaceFirst("(?s):.*", "");
    }
  }

  /** The time in UTC, as exact as a TIMESTAMP. */
  public static LocalDateTime now() {
    return LocalDateTime.now(ZoneOffset.UTC).truncatedTo(ChronoUnit.MICROS);
  }
}
