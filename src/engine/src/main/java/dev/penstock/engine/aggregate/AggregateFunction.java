package dev.penstock.engine.aggregate;

/**
 * What can be computed over a group of rows. All skip NULL, except that COUNT(*) counts every row.
 */
public enum AggregateFunction {
  COUNT,
  SUM,
  AVG,
  MIN,
  MAX,
  ARG_MIN,
  ARG_MAX,
  ANY_VALUE,

  BIT_AND,
  BIT_OR,
  BIT_XOR,
  VAR_POP,
  VAR_SAMP,
  STDDEV_POP,
  STDDEV_SAMP,
  COVAR_POP,
  COVAR_SAMP,
  CORR,
  REGR_SLOPE,
  REGR_INTERCEPT,
  REGR_SXX,
  REGR_SYY,
  /** Takes the fraction, and orders by the value. */
  PERCENTILE_CONT,
  PERCENTILE_DISC,
  MODE,
  /** Takes the text and a separator. */
  STRING_AGG
}
