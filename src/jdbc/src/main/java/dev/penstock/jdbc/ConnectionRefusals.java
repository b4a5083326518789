package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.ShardingKey;
import java.sql.Struct;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.UnregisteredDriver;

/** The optional parts of a connection that Penstock does not have. */
abstract class ConnectionRefusals extends AvaticaConnection {
  ConnectionRefusals(UnregisteredDriver driver, AvaticaFactory factory, String url) {
    // None of the caller's properties reach Avatica: some of its own name classes to load.
    super(driver, factory, url, new Properties());
  }

  private static SQLException emptyLargeObject() {
    return Errors.of(
        ErrorCode.NOT_SUPPORTED.error(
            "making a large object to write into is not supported.",
            "Give the value with setString, setBytes or a stream."));
  }

  @Override
  public final Array createArrayOf(String type, Object[] elements) throws SQLException {
    throw Errors.unsupported("an array");
  }

  @Override
  public final Struct createStruct(String type, Object[] fields) throws SQLException {
    throw Errors.unsupported("a user-defined type");
  }

  @Override
  public final Blob createBlob() throws SQLException {
    throw emptyLargeObject();
  }

  @Override
  public final Clob createClob() throws SQLException {
    throw emptyLargeObject();
  }

  @Override
  public final NClob createNClob() throws SQLException {
    throw emptyLargeObject();
  }

  @Override
  public final SQLXML createSQLXML() throws SQLException {
    throw emptyLargeObject();
  }

  @Override
  public final Savepoint setSavepoint() throws SQLException {
    throw Errors.unsupported("a savepoint");
  }

  @Override
  public final Savepoint setSavepoint(String name) throws SQLException {
    throw Errors.unsupported("a savepoint");
  }

  @Override
  public final void rollback(Savepoint savepoint) throws SQLException {
    throw Errors.unsupported("a savepoint");
  }

  @Override
  public final void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw Errors.unsupported("a savepoint");
  }

  @Override
  public final void setShardingKey(ShardingKey key) throws SQLException {
    throw Errors.unsupported("sharding");
  }

  @Override
  public final void setShardingKey(ShardingKey key, ShardingKey superKey) throws SQLException {
    throw Errors.unsupported("sharding");
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, int seconds) throws SQLException {
    throw Errors.unsupported("sharding");
  }

  @Override
  public final boolean setShardingKeyIfValid(ShardingKey key, ShardingKey superKey, int seconds)
      throws SQLException {
    throw Errors.unsupported("sharding");
  }
}
