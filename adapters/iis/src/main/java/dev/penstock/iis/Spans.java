package dev.penstock.iis;

/** Where one field stands in each row of a {@link Run}. A start may be {@link Run#ABSENT}. */
final class Spans {
  int[] starts = new int[0];
  int[] ends = new int[0];

  void makeRoom(int rows) {
    if (starts.length < rows) {
      starts = new int[rows];
      ends = new int[rows];
    }
  }
}
