package dev.penstock.iis;

/** How the values of a line are told apart. */
enum Layout {
  /** By blanks, as in W3C logs. {@link LineIndex} has found them already. */
  BLANKS,
  /** By commas, as in Exchange's logs. */
  COMMAS,
  /** With no {@code #Fields}, each line shows for itself whether it is native or NCSA. */
  HEADERLESS
}
