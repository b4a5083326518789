package dev.penstock.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names a {@link Component} for SQL. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Plugin {
  /** The function name, in snake case. */
  String name();

  /** One sentence on what it does. */
  String doc();

  /** Stored with a virtual table, which an older version then refuses to use. */
  int version() default 1;

  /**
   * What adapts the arguments that earlier versions saved. Without it they are used as they are.
   */
  Class<? extends Upgrade> upgrade() default Upgrade.class;

  /** The table parameters of a transform. They come before its properties. */
  String[] inputs() default "input";

  /**
   * The endings, such as {@code ".csv"}, of the files that {@code FROM 'file'} reads with this
   * source, or that {@code COPY} writes with this destination. The path is the first property. Such
   * a destination replaces its file, so it is no target for {@code INSERT}.
   */
  String[] extensions() default {};

  /** Whether this source takes {@code bookmark => 'name'}, and heeds {@link Task#bookmark}. */
  boolean bookmarks() default false;

  /**
   * Whether it reaches nothing but its arguments and its input: no file, network, process or fact
   * about the machine. Only then may every user of a server call it. Otherwise a source needs the
   * grant {@code files}, a transform {@code code}, and a destination {@code export}.
   */
  boolean selfContained() default false;

  /** Whether it needs the process that runs the statement, and so is never sent to a cluster. */
  boolean local() default false;
}
