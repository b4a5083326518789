package org.h2.mvstore.tx;

/**
 * Finishes the commits that a crash cut short.
 *
 * <p>H2 marks a transaction as committed and then visits its rows, writing to the file as it goes
 * if they are many. On opening a file, H2 2.5 finds such a transaction but takes it for ended, so
 * the rows not yet visited would stay unseen and locked. What finishes it is package-private.
 */
public final class UnfinishedCommits {
  private UnfinishedCommits() {}

  /** Says whether there were any. No other session may be at work on the store. */
  public static boolean finish(TransactionStore store) {
    boolean found = false;
    for (Transaction left : store.getOpenTransactions()) {
      if (left.getStatus() == Transaction.STATUS_COMMITTED) {
        store.commit(left, true);
        store.endTransaction(left, true);
        found = true;
      }
    }
    return found;
  }
}
