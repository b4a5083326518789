package dev.penstock.excel;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** Repeats the value of a cell that is merged across rows, in its first column. */
final class MergedCells {
  private final Queue<Area> waiting = new PriorityQueue<>(Comparator.comparingInt(Area::top));
  private final Map<Integer, Open> open = new HashMap<>();

  private record Open(Cell cell, int bottom) {}

  MergedCells(List<Area> merges) {
    waiting.addAll(merges);
  }

  /** The cells of the next row, with those that reach down into it. */
  List<Cell> fill(SheetRows.Row row) {
    Map<Integer, Cell> cells = new TreeMap<>();
    row.cells().forEach(cell -> cells.put(cell.column(), cell));
    open.values().removeIf(above -> above.bottom() < row.number());
    open.forEach((column, above) -> cells.put(column, above.cell()));
    while (!waiting.isEmpty() && waiting.element().top() <= row.number()) {
      Area merge = waiting.remove();
      Cell first = cells.get(merge.left());
      if (first != null && merge.top() == row.number()) {
        open.put(merge.left(), new Open(first, merge.bottom()));
      }
    }
    return List.copyOf(cells.values());
  }
}
