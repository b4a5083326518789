package dev.penstock.api.guess;

import dev.penstock.api.Type;
import dev.penstock.api.guess.Notation.Mark;
import dev.penstock.api.guess.Notation.Order;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Works out a column's type and notation from its texts. What no type would keep whole is text. */
public final class TypeGuess {
  private final Notation given;
  private final NumberText number = new NumberText();
  private final DateText date;
  private final NumberGuess withPoint = new NumberGuess();
  private final NumberGuess withComma = new NumberGuess();
  private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
  private final Set<Order> orders = EnumSet.noneOf(Order.class);
  private final Set<Type.Kind> kinds = EnumSet.noneOf(Type.Kind.class);
  private Mark borrowedMark = Mark.UNKNOWN;
  private Order borrowedOrder = Order.UNKNOWN;
  private boolean pointInDoubt;
  private boolean commaInDoubt;
  private boolean doubtEndsInZero;
  private boolean smallIntegers;
  private boolean largeIntegers;
  private boolean dottedDates;

  /** What the kind of file says of numbers, where its values say nothing. */
  public enum Habit {
    /** Nothing: 1.234 and 1,234 are both in doubt. */
    NONE,
    /** 1.234 has a decimal point. */
    POINT,
    /** That too, and 1,234 among plain integers has its thousands grouped. */
    COMMA_SEPARATED
  }

  /** Starts with what the user has said, or {@link Notation#UNKNOWN}. */
  public TypeGuess(Notation given) {
    this.given = given;
    this.date = new DateText(given);
  }

  /** Whether a column of this text alone would be of some type other than VARCHAR. */
  public static boolean looksTyped(String text) {
    TypeGuess guess = new TypeGuess(Notation.UNKNOWN);
    guess.add(text);
    return guess.isTyped();
  }

  /** Makes it VARCHAR whatever its values look like, for a file that says so. */
  public void keepAsText() {
    kinds.add(Type.Kind.VARCHAR);
  }

  /** Takes one more value. A blank one says nothing. */
  public void add(String value) {
    String text = TextConverter.trim(value);
    if (text.isEmpty()) {
      return;
    }
    // A pattern such as yyyyMMdd claims what would otherwise be a number.
    boolean datesFirst = given.dateFormat().isPresent();
    if (!(datesFirst && addDate(text)) && !addNumber(text) && (datesFirst || !addDate(text))) {
      boolean truth = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
      kinds.add(truth ? Type.Kind.BOOLEAN : Type.Kind.VARCHAR);
    }
  }

  /** Whether no further value can make it anything but VARCHAR. */
  public boolean isText() {
    return kinds.contains(Type.Kind.VARCHAR);
  }

  /** Whether there are values, and they are of some type other than VARCHAR. */
  public boolean isTyped() {
    return !type().orElse(Type.VARCHAR).equals(Type.VARCHAR);
  }

  private boolean addNumber(String text) {
    boolean point = number.read(text, '.');
    boolean unmarked = point && number.places == 0 && number.grouping != ',';
    if (point) {
      withPoint.add(number);
    }
    boolean comma = unmarked || number.read(text, ',');
    if (comma) {
      withComma.add(number);
    }
    if (unmarked) {
      smallIntegers |= number.wholeDigits <= 3;
      largeIntegers |= number.wholeDigits > 3;
    } else if (point && comma) {
      pointInDoubt |= number.grouping == '.';
      commaInDoubt |= number.grouping != '.';
      doubtEndsInZero |= text.endsWith("0");
    } else if (point || comma) {
      marks.add(point ? Mark.POINT : Mark.COMMA);
      (point ? withComma : withPoint).fail();
    } else if (NumberText.special(text) != null) {
      withPoint.addSpecial();
      withComma.addSpecial();
    } else {
      return false;
    }
    kinds.add(Type.Kind.DECIMAL);
    return true;
  }

  private boolean addDate(String text) {
    if (!date.read(text)) {
      return false;
    }
    boolean dayFirst = date.micros(false) != DateText.INVALID;
    boolean monthFirst = date.needsOrder ? date.micros(true) != DateText.INVALID : dayFirst;
    if (!dayFirst && !monthFirst) {
      return false;
    }
    if (dayFirst != monthFirst) {
      orders.add(dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST);
    }
    dottedDates |= date.dotted;
    kinds.add(!date.hasDate ? Type.Kind.TIME : date.hasTime ? Type.Kind.TIMESTAMP : Type.Kind.DATE);
    return true;
  }

  /** Lets the columns of one file settle each other's notation, once their values are added. */
  public static void settle(Collection<TypeGuess> columns, Habit habit) {
    if (habit == Habit.COMMA_SEPARATED
        && columns.stream().anyMatch(column -> column.shows(Mark.POINT))) {
      // Where 3.5 is a number, "1,2" is a list.
      columns.stream()
          .filter(column -> column.given.mark() == Mark.UNKNOWN && column.shows(Mark.COMMA))
          .forEach(TypeGuess::keepAsText);
    }
    Set<Mark> marks = EnumSet.noneOf(Mark.class);
    Set<Order> orders = EnumSet.noneOf(Order.class);
    for (TypeGuess column : columns) {
      if (column.isTyped()) {
        marks.addAll(column.marks);
        orders.addAll(column.orders);
        if (column.marks.isEmpty() && column.commaInDoubt && column.showsGroups(habit)) {
          marks.add(Mark.POINT);
        }
      }
    }
    for (TypeGuess column : columns) {
      column.borrowedOrder = only(orders, Order.UNKNOWN);
      column.borrowedMark = column.markAmong(marks, habit);
    }
  }

  private boolean shows(Mark mark) {
    return isTyped() && marks.contains(mark);
  }

  /**
   * Whether 1,250 must be over a thousand because 75 is beside it: a writer of fractions that keeps
   * the last zero of one would have written 75,000 for the other.
   */
  private boolean showsGroups(Habit habit) {
    return pointInDoubt != commaInDoubt
        && smallIntegers
        && !largeIntegers
        && (doubtEndsInZero || (commaInDoubt && habit == Habit.COMMA_SEPARATED));
  }

  private Mark markAmong(Set<Mark> others, Habit habit) {
    if (pointInDoubt && habit == Habit.COMMA_SEPARATED) {
      return others.equals(Set.of(Mark.COMMA)) || (commaInDoubt && others.isEmpty())
          ? Mark.UNKNOWN
          : Mark.POINT;
    }
    if (!others.isEmpty()) {
      return only(others, Mark.UNKNOWN);
    }
    if (pointInDoubt && !commaInDoubt && habit == Habit.POINT) {
      return Mark.POINT;
    }
    return Mark.UNKNOWN;
  }

  private static <T> T only(Set<T> found, T unknown) {
    return found.size() == 1 ? found.iterator().next() : unknown;
  }

  /** What the user said, else what the column shows, else what {@link #settle} found. */
  public Notation notation() {
    Mark mark = marks.isEmpty() ? borrowedMark : only(marks, Mark.UNKNOWN);
    // No country writes the month first with dots.
    Order usual = dottedDates ? Order.DAY_FIRST : borrowedOrder;
    Order order = orders.isEmpty() ? usual : only(orders, Order.UNKNOWN);
    return new Notation(
        given.mark() == Mark.UNKNOWN ? mark : given.mark(),
        given.order() == Order.UNKNOWN ? order : given.order(),
        given.dateFormat(),
        given.shortYears());
  }

  /** The type, which holds either reading of a value in doubt. Empty if there were no values. */
  public Optional<Type> type() {
    if (kinds.isEmpty()) {
      return Optional.empty();
    }
    if (kinds.equals(Set.of(Type.Kind.DECIMAL))) {
      return Optional.of(numericType());
    }
    return kinds.stream()
        .map(Type::of)
        .reduce(ColumnSet::widen)
        .map(type -> orders.size() > 1 ? Type.VARCHAR : type);
  }

  private Type numericType() {
    return switch (notation().mark()) {
      case POINT -> withPoint.type();
      case COMMA -> withComma.type();
      case UNKNOWN ->
          withPoint.isPossible() && withComma.isPossible()
              ? ColumnSet.widen(withPoint.type(), withComma.type())
              : Type.VARCHAR;
    };
  }
}
