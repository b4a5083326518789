package dev.penstock.api.guess;

import dev.penstock.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table starts among the first rows of a sheet or a file.
 *
 * @param index the table's first row; the rows above it are titles, or blank
 * @param hasNames whether that row holds names rather than values
 */
public record HeaderRow(int index, boolean hasNames) {
  private static final int MOST_TITLE_ROWS = 50;

  /** Looks at some rows, blank ones included. A cell is null or blank where it is empty. */
  public static HeaderRow find(List<? extends List<? extends @Nullable String>> sample) {
    List<List<String>> rows = new ArrayList<>();
    for (List<? extends @Nullable String> cells : sample) {
      List<String> row = new ArrayList<>();
      cells.forEach(cell -> row.add(cell == null ? "" : cell.strip()));
      while (!row.isEmpty() && row.get(row.size() - 1).isEmpty()) {
        row.remove(row.size() - 1);
      }
      rows.add(row);
    }
    int first = 0;
    while (first < rows.size() && rows.get(first).isEmpty()) {
      first++;
    }
    if (first == rows.size()) {
      return new HeaderRow(0, true);
    }
    int start = underTitles(rows, underComments(rows, first));
    return new HeaderRow(start, namesColumns(rows, start));
  }

  /** The header below several lines of comment, whose commas say nothing of the table's width. */
  private static int underComments(List<List<String>> rows, int first) {
    int at = first;
    int comments = 0;
    while (at < rows.size() && (rows.get(at).isEmpty() || isComment(rows.get(at).get(0)))) {
      comments += rows.get(at++).isEmpty() ? 0 : 1;
    }
    int header = at;
    return comments > 1
            && header < rows.size()
            && rows.get(header).stream().allMatch(cell -> kind(cell) == Type.Kind.VARCHAR)
            && IntStream.range(0, rows.get(header).size())
                .anyMatch(column -> guessBelow(rows, header, column).isTyped())
        ? header
        : first;
  }

  private static boolean isComment(String cell) {
    return cell.equals("#") || cell.startsWith("# ");
  }

  /**
   * The first row that is wider than all above it, if it starts a table and they look like titles.
   */
  private static int underTitles(List<List<String>> rows, int first) {
    int widestAbove = rows.get(first).size();
    long fullestAbove = filled(rows.get(first));
    int start = first;
    boolean onlyLabels = isLabel(rows.get(first));
    for (int at = first + 1; at < Math.min(rows.size(), first + MOST_TITLE_ROWS); at++) {
      List<String> row = rows.get(at);
      boolean setApart = rows.get(at - 1).isEmpty();
      if (filled(row) > fullestAbove) {
        boolean names = row.stream().allMatch(cell -> kind(cell) == Type.Kind.VARCHAR);
        boolean wider = row.size() > widestAbove && isTableWide(rows, at, widestAbove);
        boolean underOne = at == first + 1 || (setApart && fullestAbove == 1);
        boolean underTitle =
            wider && (onlyLabels || setApart) && (names || (underOne && namesColumns(rows, at)));
        boolean underGroups =
            at == first + 1
                && names
                && (wider || 2 * fullestAbove <= filled(row))
                && headsValues(rows, at);
        start = underTitle || underGroups ? at : start;
      }
      widestAbove = Math.max(widestAbove, row.size());
      fullestAbove = Math.max(fullestAbove, filled(row));
      onlyLabels &= isLabel(row);
      if (!onlyLabels && fullestAbove > 2) {
        break;
      }
    }
    return start;
  }

  /** Whether the rows below bear out a header's width, as they do not for one overlong row. */
  private static boolean isTableWide(List<List<String>> rows, int header, int widestAbove) {
    List<List<String>> below =
        rows.subList(header + 1, rows.size()).stream().filter(row -> !row.isEmpty()).toList();
    return below.isEmpty()
        ? header < 2 || rows.get(header - 1).isEmpty()
        : 3 * below.stream().filter(row -> row.size() > widestAbove).count() >= below.size();
  }

  /** Whether a row has a text above numbers or dates, where the row before it has nothing. */
  private static boolean headsValues(List<List<String>> rows, int header) {
    List<String> above = rows.get(header - 1);
    for (int column = 0; column < rows.get(header).size(); column++) {
      boolean unnamed = column >= above.size() || above.get(column).isEmpty();
      if (unnamed
          && !rows.get(header).get(column).isEmpty()
          && guessBelow(rows, header, column).isTyped()) {
        return true;
      }
    }
    return false;
  }

  private static TypeGuess guessBelow(List<List<String>> rows, int header, int column) {
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    below(rows, header, column).forEach(guess::add);
    return guess;
  }

  private static Stream<String> below(List<List<String>> rows, int header, int column) {
    return rows.stream()
        .skip(header + 1L)
        .filter(row -> column < row.size())
        .map(row -> row.get(column));
  }

  /** Whether a row is a lone text, or a caption and its value such as "Printed:" and a date. */
  private static boolean isLabel(List<String> row) {
    return filled(row) <= 1
        || row.get(0).startsWith("# ")
        || (row.size() == 2
            && (row.get(0).endsWith(":")
                || (kind(row.get(0)) == Type.Kind.VARCHAR
                    && kind(row.get(1)) != Type.Kind.VARCHAR)));
  }

  private static long filled(List<String> row) {
    return row.stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** A row is taken for values only if it has numbers or dates, and all are like those below. */
  private static boolean namesColumns(List<List<String>> rows, int header) {
    List<String> row = rows.get(header);
    boolean hasValues = false;
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      TypeGuess guess = guessBelow(rows, header, column);
      Type.Kind own = kind(cell);
      if (!cell.isEmpty() && guess.type().isPresent()) {
        Type.Kind usual = family(guess.type().get());
        boolean yearHeading =
            isYear(cell)
                && below(rows, header, column).noneMatch(HeaderRow::isYear)
                && besideYear(row, column);
        if (yearHeading || (usual != Type.Kind.VARCHAR && own != usual && !isCode(cell))) {
          return true;
        }
        hasValues |= usual != Type.Kind.VARCHAR || isCode(cell);
      } else {
        hasValues |= own != Type.Kind.VARCHAR;
      }
    }
    return !hasValues;
  }

  private static boolean besideYear(List<String> row, int column) {
    return column == row.size() - 1
        ? column > 0 && !isCode(row.get(column - 1))
        : isYear(row.get(column + 1));
  }

  private static boolean isYear(String cell) {
    return cell.length() == 4 && cell.matches("(19|20)\\d\\d");
  }

  private static boolean isCode(String cell) {
    return cell.matches("\\+?\\d+");
  }

  private static Type.Kind kind(String cell) {
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    guess.add(cell);
    return family(guess.type().orElse(Type.VARCHAR));
  }

  private static Type.Kind family(Type type) {
    return type.isNumeric()
        ? Type.Kind.DECIMAL
        : type.kind() == Type.Kind.DATE ? Type.Kind.TIMESTAMP : type.kind();
  }
}
