package dev.penstock.iis;

import dev.penstock.api.Type;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns of {@code iis_log}. */
final class LogColumns {
  static final String LOGGED_AT = "logged_at";
  static final String DATE = "date";
  static final String TIME = "time";
  static final String TIME_TAKEN = "time_taken";
  static final String OTHER_FIELDS = "other_fields";
  static final String LOG_FILE = "log_file";
  static final String LOG_LINE = "log_line";

  /** The columns that no field fills by name. */
  static final List<String> DERIVED = List.of(LOGGED_AT, OTHER_FIELDS, LOG_FILE, LOG_LINE);

  private static final Map<String, Type> STANDARD = with(List.of());

  private LogColumns() {}

  /** Every column in order: the standard fields as IIS writes them, then these custom ones. */
  static Map<String, Type> with(Collection<String> custom) {
    Map<String, Type> columns = new LinkedHashMap<>();
    columns.put(LOGGED_AT, Type.TIMESTAMP);
    columns.put(DATE, Type.DATE);
    columns.put(TIME, Type.TIME);
    columns.put("s_sitename", Type.VARCHAR);
    columns.put("s_computername", Type.VARCHAR);
    columns.put("s_ip", Type.VARCHAR);
    columns.put("cs_method", Type.VARCHAR);
    columns.put("cs_uri_stem", Type.VARCHAR);
    columns.put("cs_uri_query", Type.VARCHAR);
    columns.put("s_port", Type.INTEGER);
    columns.put("cs_username", Type.VARCHAR);
    columns.put("c_ip", Type.VARCHAR);
    columns.put("cs_version", Type.VARCHAR);
    columns.put("cs_user_agent", Type.VARCHAR);
    columns.put("cs_cookie", Type.VARCHAR);
    columns.put("cs_referer", Type.VARCHAR);
    columns.put("cs_host", Type.VARCHAR);
    columns.put("sc_status", Type.INTEGER);
    columns.put("sc_substatus", Type.INTEGER);
    columns.put("sc_win32_status", Type.BIGINT);
    columns.put("sc_bytes", Type.BIGINT);
    columns.put("cs_bytes", Type.BIGINT);
    columns.put(TIME_TAKEN, Type.BIGINT);
    custom.forEach(name -> columns.put(name, Type.VARCHAR));
    columns.put(OTHER_FIELDS, Type.VARCHAR);
    columns.put(LOG_FILE, Type.VARCHAR.withNullable(false));
    columns.put(LOG_LINE, Type.BIGINT.withNullable(false));
    return columns;
  }

  static boolean isStandard(String name) {
    return STANDARD.containsKey(name);
  }
}
