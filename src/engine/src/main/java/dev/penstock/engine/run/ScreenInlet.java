package dev.penstock.engine.run;

import dev.penstock.engine.buffer.Buffer;

/** Passes on the rows that a {@link Screened} stage may want. The sender's buffer stays whole. */
record ScreenInlet(Screened stage, Downstream next) implements Inlet {
  @Override
  public Lane open() {
    Lane onward = next.inlet().open();
    Screened.Screen screen = stage.newScreen();
    return new Lane() {
      private int[] rows = new int[0];
      private Buffer chosen = new Buffer(next.layout(), 0);

      @Override
      public void beginSegment() {
        onward.beginSegment();
      }

      @Override
      public void push(Buffer buffer) {
        if (rows.length < buffer.size()) {
          rows = new int[buffer.capacity()];
          chosen = new Buffer(next.layout(), rows.length);
        }
        int count = screen.select(buffer, rows);
        if (count > 0) {
          chosen.gather(buffer, next.live(), rows, count);
          onward.push(chosen);
        }
      }

      @Override
      public void endSegment(boolean complete) {
        onward.endSegment(complete);
      }
    };
  }

  @Override
  public void end() {
    next.inlet().end();
  }

  @Override
  public boolean wantsRows() {
    return next.inlet().wantsRows();
  }
}
