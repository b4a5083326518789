package dev.penstock.iis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.api.Type;
import dev.penstock.api.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Fills {@code other_fields} with a JSON object of the values that have no column. */
final class OtherFieldsDecoder implements Decoder {
  private static final class Member {
    final byte[] key;
    final TextDecoder decoder;
    final Vector values = Vector.of(Type.VARCHAR, 0);

    Member(String column, int field) {
      // A column's name is letters, digits and underscores, so it needs no escaping.
      key = ("\"" + column + "\":\"").getBytes(UTF_8);
      decoder = new TextDecoder(field);
    }
  }

  private static final byte[] CONTROL_ESCAPE = {'\\', 'u', '0', '0'};

  private final List<Member> members = new ArrayList<>();
  private byte[] json = new byte[256];
  private int length;

  OtherFieldsDecoder(FieldList fields, int[] others) {
    for (int field : others) {
      members.add(new Member(fields.columns().get(field), field));
    }
  }

  @Override
  public void decode(Run run, Vector into) {
    for (Member member : members) {
      member.values.ensureCapacity(run.size());
      member.values.clear();
      member.decoder.decode(run, member.values);
    }
    for (int row = 0; row < run.size(); row++) {
      length = 0;
      for (int member = 0; member < members.size(); member++) {
        addMember(members.get(member), row);
      }
      if (length > 0) {
        add('}');
        into.setBytes(row, json, 0, length);
      }
    }
  }

  @Override
  public boolean canFail(Run run) {
    return !run.isAscii();
  }

  private void addMember(Member member, int row) {
    Vector values = member.values;
    if (values.isNull(row)) {
      return;
    }
    add(length == 0 ? '{' : ',');
    addAll(member.key);
    byte[] bytes = values.bytes(row);
    int end = values.start(row) + values.length(row);
    for (int at = values.start(row); at < end; at++) {
      int value = bytes[at] & 0xFF;
      if (value < ' ') {
        addAll(CONTROL_ESCAPE);
        add(Character.forDigit(value / 16, 16));
        add(Character.forDigit(value % 16, 16));
      } else {
        if (value == '"' || value == '\\') {
          add('\\');
        }
        add(value);
      }
    }
    add('"');
  }

  private void addAll(byte[] values) {
    for (byte value : values) {
      add(value);
    }
  }

  private void add(int value) {
    if (length == json.length) {
      json = Arrays.copyOf(json, 2 * length);
    }
    json[length++] = (byte) value;
  }
}
