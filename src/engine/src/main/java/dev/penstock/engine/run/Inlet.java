package dev.penstock.engine.run;

/** The receiving end of a path. Each thread that sends rows opens a lane of its own. */
interface Inlet {
  Lane open();

  /** Says that every lane is done and no more rows will come. */
  void end();

  /** False once nothing downstream has a use for more rows. */
  boolean wantsRows();
}
