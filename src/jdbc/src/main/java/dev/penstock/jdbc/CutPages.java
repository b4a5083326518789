package dev.penstock.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Column;
import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import dev.penstock.jdbc.backend.Pages;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows whose text and bytes are cut to a statement's maximum field size. */
record CutPages(Pages whole, int mostBytes) implements Pages {
  /** A size of 0 is no limit. */
  static Pages of(Pages whole, int mostBytes) {
    return mostBytes == 0 ? whole : new CutPages(whole, mostBytes);
  }

  @Override
  public @Nullable Page next() {
    Page page = whole.next();
    if (page == null) {
      return null;
    }
    List<Vector> vectors = new ArrayList<>(page.vectors());
    for (int at = 0; at < vectors.size(); at++) {
      Type type = columns().get(at).type();
      if (type.kind() == Type.Kind.VARCHAR || type.kind() == Type.Kind.VARBINARY) {
        vectors.set(at, cut(vectors.get(at), type, page.size()));
      }
    }
    return new Page(vectors, page.size());
  }

  private Vector cut(Vector values, Type type, int size) {
    Vector cut = Vector.of(type, size);
    for (int row = 0; row < size; row++) {
      Object value = values.get(row);
      if (value instanceof byte[] bytes) {
        cut.set(row, Arrays.copyOf(bytes, Math.min(bytes.length, mostBytes)));
      } else {
        cut.set(row, value instanceof String text ? cut(text) : null);
      }
    }
    return cut;
  }

  /** The encoder stops before a character that does not fit whole. */
  private String cut(String text) {
    CharBuffer read = CharBuffer.wrap(text);
    int room = (int) Math.min(mostBytes, 3L * text.length());
    UTF_8.newEncoder().encode(read, ByteBuffer.allocate(room), true);
    return text.substring(0, read.position());
  }

  @Override
  public List<Column> columns() {
    return whole.columns();
  }

  @Override
  public Set<Integer> identities() {
    return whole.identities();
  }

  @Override
  public boolean isReady() {
    return whole.isReady();
  }

  @Override
  public void close() {
    whole.close();
  }
}
