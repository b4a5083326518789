package dev.penstock.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import org.jspecify.annotations.Nullable;

/** The setters for streams and large objects, which are read at once, and those for other types. */
abstract class StreamSetters extends BaseStatement implements PreparedStatement {
  StreamSetters(PenstockConnection connection, int type) {
    super(connection, null, type, /* poolable= */ true);
  }

  @Override
  public abstract void setObject(int index, @Nullable Object value) throws SQLException;

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, StreamValues.ascii(value, StreamValues.ALL));
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setObject(index, StreamValues.ascii(value, length));
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(index, StreamValues.ascii(value, length));
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, StreamValues.bytes(value, StreamValues.ALL));
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setObject(index, StreamValues.bytes(value, length));
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(index, StreamValues.bytes(value, length));
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, StreamValues.text(value, StreamValues.ALL));
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setObject(index, StreamValues.text(value, length));
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setObject(index, StreamValues.text(value, length));
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, StreamValues.text(value, StreamValues.ALL));
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setObject(index, StreamValues.text(value, length));
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, StreamValues.bytes(value, StreamValues.ALL));
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(index, StreamValues.bytes(value, length));
  }

  @Override
  public final void setClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, StreamValues.text(value, StreamValues.ALL));
  }

  @Override
  public final void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    setObject(index, StreamValues.text(value, length));
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, StreamValues.text(value, StreamValues.ALL));
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    setObject(index, StreamValues.text(value, length));
  }

  @Override
  public final void setBlob(int index, @Nullable Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setClob(int index, @Nullable Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNClob(int index, @Nullable NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setURL(int index, @Nullable URL value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setArray(int index, Array value) throws SQLException {
    throw Errors.unsupported("setArray");
  }

  @Override
  public final void setRef(int index, Ref value) throws SQLException {
    throw Errors.unsupported("setRef");
  }

  @Override
  public final void setRowId(int index, RowId value) throws SQLException {
    throw Errors.unsupported("setRowId");
  }

  @Override
  public final void setSQLXML(int index, SQLXML value) throws SQLException {
    throw Errors.unsupported("setSQLXML");
  }

  @Deprecated
  @Override
  public final void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw Errors.unsupported("setUnicodeStream");
  }
}
