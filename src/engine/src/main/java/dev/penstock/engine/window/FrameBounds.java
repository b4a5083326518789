package dev.penstock.engine.window;

import dev.penstock.api.Vector;
import dev.penstock.engine.sort.SortKey;

/** Finds each row's frame. Neither end ever moves back, so a partition costs one pass. */
final class FrameBounds {
  private final Frame frame;
  private final Partition rows;
  private final Edge startEdge;
  private final Edge endEdge;
  private long start;
  private long end;

  FrameBounds(Frame frame, Partition rows) {
    this.frame = frame;
    this.rows = rows;
    this.startEdge = new Edge(frame.start(), false);
    this.endEdge = new Edge(frame.end(), true);
  }

  void restart() {
    startEdge.restart();
    endEdge.restart();
  }

  void moveTo(long position, Peers peers) {
    start = startEdge.find(position, peers);
    end = Math.max(start, endEdge.find(position, peers));
  }

  long start() {
    return start;
  }

  /** The position after the frame's last row. */
  long end() {
    return end;
  }

  /** Whether the frame of the row at a position leaves out this other row. */
  boolean excludes(long other, long position, Peers peers) {
    boolean isPeer = other >= peers.start() && other < peers.end();
    return switch (frame.exclusion()) {
      case NONE -> false;
      case CURRENT_ROW -> other == position;
      case GROUP -> isPeer;
      case TIES -> isPeer && other != position;
    };
  }

  private final class Edge {
    private final Frame.Bound bound;
    private final boolean isEnd;
    private final Peers groups = new Peers(rows);
    private final Partition.Cursor keys;
    private final Partition.Cursor limits;
    private long reached;

    Edge(Frame.Bound bound, boolean isEnd) {
      this.bound = bound;
      this.isEnd = isEnd;
      this.keys = rows.cursor(bound.keyAndLimit());
      this.limits = rows.cursor(bound.keyAndLimit());
    }

    void restart() {
      groups.restart();
      reached = 0;
    }

    long find(long position, Peers peers) {
      if (bound.kind() != Frame.Bound.Kind.AT_DISTANCE) {
        return bound.kind() == Frame.Bound.Kind.UNBOUNDED_PRECEDING ? 0 : rows.size();
      }
      long distance = Math.min(bound.distance(), rows.size());
      if (frame.unit() == Frame.Unit.ROWS) {
        return Math.max(0, Math.min(rows.size(), position + distance + (isEnd ? 1 : 0)));
      }
      if (!bound.keyAndLimit().isEmpty()) {
        return byValue(position, peers);
      }
      if (distance == 0) {
        return isEnd ? peers.end() : peers.start();
      }
      groups.advanceToGroup(peers.index() + distance);
      return isEnd ? groups.end() : groups.start();
    }

    /** A row whose key is NULL has its peers for a range. */
    private long byValue(long position, Peers peers) {
      int limitRow = limits.seek(position);
      Vector limit = limits.columns()[1];
      if (limit.isNull(limitRow)) {
        return isEnd ? peers.end() : peers.start();
      }
      SortKey order = rows.order().get(0);
      for (; reached < rows.size(); reached++) {
        int row = keys.seek(reached);
        Vector key = keys.columns()[0];
        int side =
            key.isNull(row)
                ? (order.nullsFirst() ? -1 : 1)
                : Integer.signum(key.compare(row, limit, limitRow)) * (order.descending() ? -1 : 1);
        if (side >= (isEnd ? 1 : 0)) {
          break;
        }
      }
      return reached;
    }
  }
}
