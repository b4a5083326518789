package dev.penstock.parser;

import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** The choices that Calcite leaves open about which SQL is valid. */
public final class Dialect extends SqlDelegatingConformance {
  public static final Dialect INSTANCE = new Dialect();

  private Dialect() {
    super(SqlConformanceEnum.LENIENT);
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public boolean allowNiladicParentheses() {
    return true;
  }

  /** Lets SEMI JOIN and ANTI JOIN through. */
  @Override
  public boolean isLiberal() {
    return true;
  }
}
