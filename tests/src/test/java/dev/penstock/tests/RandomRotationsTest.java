package dev.penstock.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.text.Format;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Writers append, rotate, pack and copy at random between loads. Every row must arrive once. */
class RandomRotationsTest extends GrowingFolder {
  private static final int SEEDS = Integer.getInteger("rotation.seeds", 4);
  private static final int STEPS = 70;

  private final List<String> expected = new ArrayList<>();
  private final List<Path> closed = new ArrayList<>();
  private Format format;
  private Random random;
  private int names;

  /** A server's live file, with the bytes that it has yet to flush. */
  private final class Server {
    final Path file = newName("");
    final Charset charset = random.nextInt(3) == 0 ? StandardCharsets.UTF_16LE : UTF_8;
    final String lineEnd = random.nextBoolean() ? "\r\n" : "\n";
    byte[] held = {};
    boolean hasRow;

    void start() throws IOException {
      Files.write(file, new byte[0]);
      hasRow = false;
      hold((charset.equals(UTF_8) && random.nextBoolean() ? "" : "\uFEFF") + format.header);
    }

    void hold(String text) throws IOException {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      all.write(held);
      all.write(text.replace("\n", lineEnd).getBytes(charset));
      held = all.toByteArray();
    }

    void log(int rows) throws IOException {
      for (int count = 0; count < rows; count++) {
        int id = expected.size() + 1;
        String note =
            "/é€\uD83D\uDE00".substring(0, List.of(1, 2, 3, 5).get(random.nextInt(4))) + "x" + id;
        boolean twoLines = format == Format.CSV && random.nextInt(4) == 0;
        expected.add(id + " | " + (twoLines ? note + lineEnd + "more" : note));
        hold(format.row(id, twoLines ? '"' + note + "\nmore\"" : note));
      }
    }

    void flush(int keep) throws IOException {
      int count = Math.max(0, held.length - keep);
      hasRow |= keep == 0 && held.length > 0;
      Files.write(file, Arrays.copyOf(held, count), StandardOpenOption.APPEND);
      held = Arrays.copyOfRange(held, count, held.length);
    }

    void rotate() throws IOException {
      log(1);
      flush(0);
      Path old = newName("");
      closed.add(random.nextBoolean() ? Files.move(file, old) : Files.copy(file, old));
      start();
    }
  }

  static Stream<Object[]> cases() {
    return Stream.of(Format.values())
        .flatMap(format -> IntStream.range(0, SEEDS).mapToObj(seed -> new Object[] {format, seed}));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyRowArrivesOnce(Format chosen, int seed) throws Exception {
    format = chosen;
    random = new Random(seed * 7919L + chosen.ordinal());
    Files.createDirectory(folder.resolve("old"));
    // It stays, so that there is always a file to show the columns.
    write("first" + format.ending, format.header + format.row(1, "/first"));
    expected.add("1 | /first");
    List<Server> servers = List.of(new Server(), new Server());
    for (Server server : servers) {
      server.start();
    }
    for (int step = 0; step < STEPS; step++) {
      act(servers.get(random.nextInt(2)));
      if (random.nextInt(3) == 0) {
        load();
      }
    }
    for (Server server : servers) {
      server.flush(0);
    }
    load();
    assertThat(table()).isEqualTo(expected);
    assertThat(load()).isZero();
    assertThat(warnings).noneMatch(text -> text.contains("COPY") || text.contains("REPLACED"));
  }

  private int load() throws SQLException {
    return load(
        format, "split_bytes => " + (random.nextBoolean() ? 20 + random.nextInt(200) : 1 << 20));
  }

  private void act(Server server) throws Exception {
    switch (random.nextInt(10)) {
      case 0 -> server.rotate();
      case 1 -> snapshot(server);
      case 2, 3 -> {
        if (!closed.isEmpty()) {
          tidy(closed.remove(random.nextInt(closed.size())));
        }
      }
      default -> {
        server.log(1 + random.nextInt(random.nextBoolean() ? 3 : 40));
        server.flush(random.nextInt(3) == 0 ? 0 : random.nextInt(40));
      }
    }
  }

  /** A copy of a live file, perhaps with half a line. */
  private void snapshot(Server server) throws IOException {
    byte[] bytes = Files.readAllBytes(server.file);
    if (server.hasRow && random.nextBoolean()) {
      Files.write(newName(".gz"), gzip(bytes));
    } else {
      Files.write(newName(""), bytes);
    }
  }

  private void tidy(Path file) throws Exception {
    byte[] bytes = Files.readAllBytes(file);
    switch (random.nextInt(5)) {
      case 0 -> closed.add(Files.move(file, newName("")));
      case 1 -> closed.add(Files.copy(file, newName("")));
      case 2 -> {
        load();
        Files.delete(file);
      }
      default -> {
        boolean zips = random.nextInt(3) == 0;
        byte[] packed = zips ? zip("in" + format.ending, bytes) : gzip(bytes);
        Path target = newName(zips ? ".zip" : ".gz");
        Files.write(target, Arrays.copyOf(packed, random.nextInt(packed.length)));
        load();
        age(Files.write(target, packed), Duration.ofMinutes(random.nextInt(120)));
        if (random.nextBoolean()) {
          load();
        }
        Files.delete(file);
      }
    }
  }

  private Path newName(String packing) {
    return folder.resolve(
        (random.nextBoolean() ? "old/" : "")
            + random.nextInt(10)
            + "-"
            + names++
            + format.ending
            + packing);
  }
}
