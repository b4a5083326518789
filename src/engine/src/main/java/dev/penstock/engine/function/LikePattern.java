package dev.penstock.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.bytes.Words;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A LIKE pattern, matched on UTF-8 bytes in time at most the product of the two lengths. */
final class LikePattern {
  private static final int ANY_RUN = 256;
  private static final int ANY_CHARACTER = 257;

  // Bytes to match, and the two wildcards.
  private final int[] steps;
  // What stands before, between and after the runs; nothing if some single character is left open.
  private final byte[][] pieces;

  LikePattern(String pattern, String escape) {
    IntStream.Builder compiled = IntStream.builder();
    boolean escaped = false;
    for (String character : pattern.codePoints().mapToObj(Character::toString).toList()) {
      if (!escaped && character.equals(escape)) {
        escaped = true;
      } else if (!escaped && (character.equals("%") || character.equals("_"))) {
        compiled.add(character.equals("%") ? ANY_RUN : ANY_CHARACTER);
      } else {
        for (byte unit : character.getBytes(UTF_8)) {
          compiled.add(unit);
        }
        escaped = false;
      }
    }
    if (escaped || escape.codePointCount(0, escape.length()) > 1) {
      throw ErrorCode.BAD_ARGUMENT.error(
          "the LIKE pattern " + PenstockException.quote(pattern) + " misuses its escape.",
          "The escape must be one character, and must not end the pattern.");
    }
    steps = compiled.build().toArray();
    pieces =
        IntStream.of(steps).anyMatch(step -> step == ANY_CHARACTER) ? new byte[0][] : pieces(steps);
  }

  private static byte[][] pieces(int[] steps) {
    List<byte[]> pieces = new ArrayList<>();
    ByteArrayOutputStream piece = new ByteArrayOutputStream();
    for (int step : steps) {
      if (step == ANY_RUN) {
        pieces.add(piece.toByteArray());
        piece.reset();
      } else {
        piece.write(step);
      }
    }
    pieces.add(piece.toByteArray());
    return pieces.toArray(byte[][]::new);
  }

  boolean matches(byte[] text, int start, int end) {
    return pieces.length > 1 ? hasPieces(text, start, end) : takesSteps(text, start, end);
  }

  private boolean hasPieces(byte[] text, int start, int end) {
    byte[] first = pieces[0];
    byte[] last = pieces[pieces.length - 1];
    int from = start + first.length;
    int to = end - last.length;
    if (from > to
        || (first.length > 0 && !Words.same(text, start, first, 0, first.length))
        || (last.length > 0 && !Words.same(text, to, last, 0, last.length))) {
      return false;
    }
    for (int piece = 1; piece < pieces.length - 1; piece++) {
      int found = Words.indexOf(text, from, to, pieces[piece], 0, pieces[piece].length);
      if (found < 0) {
        return false;
      }
      from = found + pieces[piece].length;
    }
    return true;
  }

  private boolean takesSteps(byte[] text, int start, int end) {
    int at = start;
    int step = 0;
    int stepAfterRun = -1;
    int runEnd = start;
    while (at < end) {
      int wanted = step < steps.length ? steps[step] : Integer.MIN_VALUE;
      if (wanted == ANY_RUN) {
        stepAfterRun = ++step;
        runEnd = at;
        if (step == steps.length) {
          return true;
        }
      } else if (wanted == text[at] || wanted == ANY_CHARACTER) {
        at = wanted == ANY_CHARACTER ? nextCharacter(text, at, end) : at + 1;
        step++;
      } else if (stepAfterRun < 0) {
        return false;
      } else {
        // Only the latest % need grow: whatever an earlier one could take, this one can too.
        step = stepAfterRun;
        runEnd = nextCandidate(text, nextCharacter(text, runEnd, end), end, steps[step]);
        at = runEnd;
      }
    }
    while (step < steps.length && steps[step] == ANY_RUN) {
      step++;
    }
    return step == steps.length;
  }

  private static int nextCharacter(byte[] text, int from, int end) {
    int at = from + 1;
    while (at < end && !Utf8.startsCharacter(text[at])) {
      at++;
    }
    return at;
  }

  private static int nextCandidate(byte[] text, int from, int end, int wanted) {
    int at = from;
    while (wanted < ANY_RUN && at < end && text[at] != wanted) {
      at++;
    }
    return at;
  }
}
