package dev.penstock.sql;

import java.util.Locale;
import java.util.Set;

/**
 * What a restricted user may do beyond reading the tables and views of {@code main}.
 *
 * @param databases the attached databases that exist for the user, named in any case
 */
public record Grants(Set<Grant> allowed, Set<String> databases) {
  public static final Grants NONE = new Grants(Set.of(), Set.of());

  /** One thing that can be allowed. */
  public enum Grant {
    /** To change rows, and to make, alter and drop tables and views. */
    WRITE,
    /** To make and change temporary tables, which {@link #WRITE} allows too. */
    TEMP,
    /** To read paths and URLs of the user's choosing. */
    FILES,
    /** To write files with COPY. */
    EXPORT,
    /** Java functions, procedures, ATTACH, native SQL and environment variables. */
    CODE,
    /** To see and read error tables. */
    ERRORS,
    /** To read the {@code sys} tables that show state. */
    HISTORY;

    /** As it is written after {@code --allow}. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Grants {
    allowed = Set.copyOf(allowed);
    databases = Set.copyOf(databases);
  }
}
