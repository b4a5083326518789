package dev.penstock.api.resume;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/**
 * A content that has been loaded up to a mark, under whatever names.
 *
 * @param key its key in the bookmark
 * @param milestones the low halves of {@link LineScan#milestones}, to know a shorter copy by
 * @param place where it was last seen
 */
record Loaded(String key, Mark end, IntBuffer milestones, String place) {
  static Loaded of(String key, Content content) {
    int[] halves = content.milestones().stream().mapToInt(Long::intValue).toArray();
    return new Loaded(key, content.end(), IntBuffer.wrap(halves), content.place());
  }

  static Loaded parse(String key, String position) {
    String[] parts = position.split(" ", 6);
    return new Loaded(
        key,
        new Mark(
            Long.parseLong(parts[0]),
            Long.parseLong(parts[1]),
            HexFormat.fromHexDigitsToLong(parts[2]),
            parts[3].equals("ended")),
        ByteBuffer.wrap(Base64.getDecoder().decode(parts[4])).asIntBuffer(),
        parts[5]);
  }

  String position() {
    ByteBuffer bytes = ByteBuffer.allocate(milestones.limit() * Integer.BYTES);
    bytes.asIntBuffer().put(milestones.duplicate());
    return String.join(
        " ",
        Long.toString(end.offset()),
        Long.toString(end.lines()),
        HexFormat.of().toHexDigits(end.sum()),
        end.endsLine() ? "ended" : "open",
        Base64.getEncoder().encodeToString(bytes.array()),
        place);
  }

  Loaded at(String newPlace) {
    return new Loaded(key, end, milestones, newPlace);
  }

  /** Whether the milestones that both have are the same. */
  boolean agreesWith(List<Long> others) {
    for (int at = 0; at < Math.min(others.size(), milestones.limit()); at++) {
      if (others.get(at).intValue() != milestones.get(at)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the file where it was last seen still holds it all. */
  boolean isInPlace() {
    return end.sumIn(place, 0).isPresent();
  }
}
