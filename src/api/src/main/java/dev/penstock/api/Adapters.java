package dev.penstock.api;

/**
 * Where a program adds adapters to one connection: {@code connection.unwrap(Adapters.class)}. A
 * connection to a server has none, since its statements run there.
 */
public interface Adapters {
  /**
   * Makes a record marked {@link Plugin}, or the methods marked {@link SqlFunction} of any class,
   * callable from SQL.
   *
   * @throws PenstockException if it is not well formed or its name is taken
   */
  void register(Class<?> adapter);
}
