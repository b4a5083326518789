package dev.penstock.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a field of a component's record, or a parameter of a {@link SqlFunction}. SQL spells
 * its name in snake case.
 *
 * <p>A field may be a {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double},
 * enum, {@link Location}, {@code Charset} or {@code ZoneId}, or an {@code Optional} of one. A
 * column is named by a {@code String}. One field may be a {@code List<String>}, which takes all the
 * positional arguments from its place on, and one a {@code Map<String, Optional<String>>}, which
 * takes the named arguments that no other field does, NULL ones too.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
public @interface Property {
  /** What the value means, as a phrase. */
  String doc();

  /** The default, as text. Without one the argument is required, unless it is an Optional. */
  String[] orElse() default {};

  /** Whether it names an environment variable, for which a server's user needs {@code code}. */
  boolean env() default false;

  /**
   * Whether it is SQL for the attached database that the property {@code database} names. A plan
   * hides what it quotes, and a server's user needs {@code code}.
   */
  boolean sql() default false;
}
