package dev.penstock.control.files;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.parser.Part;
import dev.penstock.sql.Variables;
import java.math.BigDecimal;

/** The numbers in a task's head. */
public final class Amounts {
  private static final BigDecimal LARGEST = BigDecimal.valueOf(1_000_000_000);

  private Amounts() {}

  /** The tries, or the seconds. */
  public static BigDecimal valueOf(Part.Amount amount, Variables scope) {
    try {
      String text =
          amount.text().startsWith("@") ? scope.valueOf(amount.text()).text() : amount.text();
      if (text == null
          || !text.matches("\\d{1,10}(\\.\\d{0,9})?|\\.\\d{1,9}")
          || new BigDecimal(text).compareTo(LARGEST) > 0) {
        throw ErrorCode.BAD_ARGUMENT.error(
            amount.text() + " is not a number from 0 to a thousand million.",
            "Give it such a value.");
      }
      return new BigDecimal(text).multiply(BigDecimal.valueOf(amount.unit()));
    } catch (PenstockException e) {
      throw e.at(amount.place());
    }
  }
}
