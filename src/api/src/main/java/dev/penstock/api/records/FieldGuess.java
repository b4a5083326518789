package dev.penstock.api.records;

import dev.penstock.api.Type;
import dev.penstock.api.guess.ColumnSet;
import dev.penstock.api.guess.Notation;
import dev.penstock.api.guess.TypeGuess;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out the type of one field. Where a file tells numbers from strings, that is believed. */
final class FieldGuess {
  private static final Notation PROGRAMS = Notation.of(Optional.of("."), Optional.empty());
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
  private static final Pattern LONG_INTEGER = Pattern.compile("-?\\d{19,}");

  final TypeGuess texts;
  private final TypeGuess numbers = new TypeGuess(PROGRAMS);
  private final Set<Type> others = new HashSet<>();
  private boolean hasNumber;

  FieldGuess(Notation notation) {
    texts = new TypeGuess(notation);
  }

  void add(String text, Field.Form form) {
    if (texts.isText() || others.contains(Type.VARCHAR)) {
      return;
    }
    switch (form) {
      case UNTYPED -> texts.add(text);
      case NUMBER -> addNumber(text);
      case BOOLEAN -> others.add(Type.BOOLEAN);
      case TEXT -> others.add(Type.VARCHAR);
      case STRING -> {
        if (NOT_FINITE.contains(text)) {
          numbers.add(text);
        } else if (Field.isIsoDateOrTime(text)) {
          texts.add(text);
        } else {
          others.add(Type.VARCHAR);
        }
      }
    }
  }

  /** In plain text a long run of digits, or 12E3, may be a code. Here each is a number. */
  private void addNumber(String text) {
    hasNumber = true;
    if (LONG_INTEGER.matcher(text).matches()) {
      BigDecimal value = new BigDecimal(text);
      others.add(
          value.precision() > Type.MAX_DECIMAL_DIGITS
              ? Type.VARCHAR
              : value.toBigInteger().bitLength() < Long.SIZE
                  ? Type.BIGINT
                  : Type.of(Type.Kind.DECIMAL));
    } else {
      numbers.add(text.contains(".") ? text : text.replace("e", ".0e").replace("E", ".0e"));
    }
  }

  /** Empty if there were no values. */
  Optional<Type> type() {
    Optional<Type> number = numbers.type();
    if (number.isPresent() && (!hasNumber || (number.get().isFloating() && !others.isEmpty()))) {
      return Optional.of(Type.VARCHAR);
    }
    return Stream.of(texts.type().stream(), number.stream(), others.stream())
        .flatMap(types -> types)
        .reduce(ColumnSet::widen);
  }

  /** Whether a value of this form could have led to the guess of this type. */
  static boolean suits(String text, Field.Form form, Type type) {
    return type.kind() == Type.Kind.VARCHAR
        || switch (form) {
          case UNTYPED -> true;
          case NUMBER -> type.isNumeric();
          case BOOLEAN -> type.kind() == Type.Kind.BOOLEAN;
          case TEXT -> false;
          case STRING ->
              type.isFloating() ? NOT_FINITE.contains(text) : Field.isIsoDateOrTime(text);
        };
  }
}
