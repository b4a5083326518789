package dev.penstock.api.resume;

/**
 * A place in unpacked content. One at a line end lies between the CR and the LF of a pair, so that
 * it is the same whether or not the LF has been written yet.
 *
 * @param lines the line ends before it
 * @param sum the {@link Sum} of all the bytes before it
 * @param endsLine false if it follows the text of a line
 */
record Mark(long offset, long lines, long sum, boolean endsLine) {
  static final Mark START = new Mark(0, 0, 0, true);
}
