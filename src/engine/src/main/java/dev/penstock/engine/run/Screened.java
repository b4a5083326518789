package dev.penstock.engine.run;

import dev.penstock.api.Batch;

/** A stage that needs its rows in order, but lets each thread first leave out those of no use. */
public interface Screened {
  /** One thread's test of its own buffers, which it sees in row order. */
  interface Screen {
    /** Lists the rows that may still matter, and gives their count. */
    int select(Batch batch, int[] rows);
  }

  Screen newScreen();
}
