package dev.penstock.api;

/**
 * The stable name of a kind of error or warning. Adapters define their own beside these.
 *
 * @param name upper case, starting with the adapter's name, as in {@code IIS_BAD_VALUE}
 * @param sqlState five characters; class 22 is for bad data
 */
public record ErrorCode(String name, String sqlState) {
  public static final ErrorCode BAD_ARGUMENT = new ErrorCode("BAD_ARGUMENT", "22023");
  public static final ErrorCode UNKNOWN_COLUMN = new ErrorCode("UNKNOWN_COLUMN", "42703");
  public static final ErrorCode WRONG_TYPE = new ErrorCode("WRONG_TYPE", "42804");
  public static final ErrorCode OUT_OF_RANGE = new ErrorCode("OUT_OF_RANGE", "22003");
  public static final ErrorCode FILE_NOT_FOUND = new ErrorCode("FILE_NOT_FOUND", "58P01");
  public static final ErrorCode FILE_UNREADABLE = new ErrorCode("FILE_UNREADABLE", "58030");
  public static final ErrorCode FILE_UNWRITABLE = new ErrorCode("FILE_UNWRITABLE", "58030");
  public static final ErrorCode BAD_ENCODING = new ErrorCode("BAD_ENCODING", "22021");
  public static final ErrorCode TOO_LARGE = new ErrorCode("TOO_LARGE", "54000");
  public static final ErrorCode NOT_SUPPORTED = new ErrorCode("NOT_SUPPORTED", "0A000");

  /** An error of this kind. Both arguments are whole sentences; the way out may be empty. */
  public PenstockException error(String problem, String wayOut) {
    return new PenstockException(this, problem, wayOut, null);
  }

  /** An error of this kind that keeps its cause, for those who ask for a stack trace. */
  public PenstockException error(String problem, String wayOut, Throwable cause) {
    return new PenstockException(this, problem, wayOut, cause);
  }
}
