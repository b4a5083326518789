package dev.penstock.jdbc;

import dev.penstock.api.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.util.Map;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;
import org.jspecify.annotations.Nullable;

/** The getters that follow from the basic ones, and those for types that Penstock does not have. */
abstract class PlainAccessor implements Cursor.Accessor {
  private static final int MOST_PLACES = 1000;

  @Override
  public final @Nullable String getNString() throws SQLException {
    return getString();
  }

  @Override
  public final @Nullable Reader getCharacterStream() throws SQLException {
    String text = getString();
    return text == null ? null : new StringReader(text);
  }

  @Override
  public final @Nullable Reader getNCharacterStream() throws SQLException {
    return getCharacterStream();
  }

  @Override
  public final @Nullable InputStream getBinaryStream() throws SQLException {
    byte[] bytes = getBytes();
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public final @Nullable InputStream getAsciiStream() throws SQLException {
    return getBinaryStream();
  }

  @Override
  public final @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
    BigDecimal value = getBigDecimal();
    if (value != null
        && (Math.abs((long) scale) > MOST_PLACES || Math.abs((long) value.scale()) > MOST_PLACES)) {
      throw Errors.of(
          ErrorCode.OUT_OF_RANGE.error(
              "the value cannot be given with a scale of " + scale + ".", "Leave the scale out."));
    }
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public final @Nullable Object getObject(Map<String, Class<?>> userTypes) throws SQLException {
    return getObject();
  }

  @Override
  public final InputStream getUnicodeStream() throws SQLException {
    throw Errors.unsupported("getUnicodeStream");
  }

  @Override
  public final UByte getUByte() throws SQLException {
    throw Errors.unsupported("an unsigned type");
  }

  @Override
  public final UShort getUShort() throws SQLException {
    throw Errors.unsupported("an unsigned type");
  }

  @Override
  public final UInteger getUInt() throws SQLException {
    throw Errors.unsupported("an unsigned type");
  }

  @Override
  public final ULong getULong() throws SQLException {
    throw Errors.unsupported("an unsigned type");
  }

  @Override
  public final Ref getRef() throws SQLException {
    throw Errors.unsupported("getRef");
  }

  @Override
  public final @Nullable Blob getBlob() throws SQLException {
    byte[] bytes = getBytes();
    return bytes == null ? null : new SerialBlob(bytes);
  }

  @Override
  public final @Nullable Clob getClob() throws SQLException {
    String text = getString();
    return text == null ? null : new SerialClob(text.toCharArray());
  }

  @Override
  public final NClob getNClob() throws SQLException {
    throw Errors.unsupported("getNClob");
  }

  @Override
  public final Array getArray() throws SQLException {
    throw Errors.unsupported("getArray");
  }

  @Override
  public final Struct getStruct() throws SQLException {
    throw Errors.unsupported("getStruct");
  }

  @Override
  public final URL getURL() throws SQLException {
    throw Errors.unsupported("getURL");
  }

  @Override
  public final SQLXML getSQLXML() throws SQLException {
    throw Errors.unsupported("getSQLXML");
  }
}
