package dev.penstock.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a public static method a scalar function, under its name in snake case. Several threads may
 * call it at once.
 *
 * <p>Arguments may be given by name, and {@link Property} gives a parameter a default. In a jar,
 * the names need the compiler's option {@code -parameters}.
 *
 * <p>Parameters and the result may be {@code String}, {@code boolean}, {@code int}, {@code long},
 * {@code double}, their boxes, {@code byte[]}, {@code LocalDate}, {@code LocalTime} or {@code
 * LocalDateTime}. Methods of one name differ in their number of parameters. A NULL argument gives
 * NULL without a call, and what is thrown makes a bad row.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SqlFunction {
  /** One sentence on what it gives. */
  String doc();

  /** Whether to call it with null, for parameters that are not primitive. */
  boolean takesNull() default false;

  /**
   * Whether it reaches nothing but its arguments: no file, network, process or fact about the
   * machine. Otherwise a server's user needs the grant {@code code} to call it.
   */
  boolean selfContained() default false;
}
