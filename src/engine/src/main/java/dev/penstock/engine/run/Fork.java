package dev.penstock.engine.run;

import dev.penstock.api.Column;
import dev.penstock.engine.buffer.Buffer;
import dev.penstock.engine.buffer.BufferPool;
import java.util.List;

/** Sends the same rows down several paths. Each gets a copy, since steps work in place. */
final class Fork implements Inlet {
  private final List<Downstream> branches;

  private Fork(List<Downstream> branches) {
    this.branches = branches;
  }

  static Downstream of(List<Downstream> branches) {
    if (branches.size() == 1) {
      return branches.get(0);
    }
    List<Column> live =
        Buffer.distinct(branches.stream().flatMap(branch -> branch.live().stream()).toList());
    return new Downstream(new Fork(branches), live, live);
  }

  @Override
  public Lane open() {
    List<Lane> lanes = branches.stream().map(branch -> branch.inlet().open()).toList();
    List<BufferPool> pools =
        branches.stream().map(branch -> new BufferPool(branch.layout(), branch.live())).toList();
    return new Lane() {
      @Override
      public void beginSegment() {
        lanes.forEach(Lane::beginSegment);
      }

      @Override
      public void push(Buffer buffer) {
        for (int branch = 0; branch < lanes.size(); branch++) {
          if (branches.get(branch).inlet().wantsRows()) {
            Buffer copy = pools.get(branch).copyOf(buffer);
            lanes.get(branch).push(copy);
            pools.get(branch).recycle(copy);
          }
        }
      }

      @Override
      public void endSegment(boolean complete) {
        endFrom(0, complete);
      }

      /** Every branch must hear, even if one throws, or its other threads would wait for ever. */
      private void endFrom(int branch, boolean complete) {
        if (branch == lanes.size()) {
          return;
        }
        boolean ended = false;
        try {
          lanes.get(branch).endSegment(complete);
          ended = true;
        } finally {
          endFrom(branch + 1, complete && ended);
        }
      }
    };
  }

  @Override
  public void end() {
    branches.forEach(branch -> branch.inlet().end());
  }

  @Override
  public boolean wantsRows() {
    return branches.stream().anyMatch(branch -> branch.inlet().wantsRows());
  }
}
