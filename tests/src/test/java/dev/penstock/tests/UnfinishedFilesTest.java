package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Format;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With a bookmark, planning bears with files that are not there yet or are half written. */
class UnfinishedFilesTest extends GrowingFolder {
  @Test
  void aFolderWithNoLogYetIsAnEmptyLoad() throws Exception {
    assertThat(load(Format.IIS)).isZero();
    assertThat(warnings).singleElement().asString().contains("BOOKMARK_NO_FILES");
    assertThat(load(Format.JSON, "types => 'id BIGINT, note VARCHAR'")).isZero();
    assertThatThrownBy(() -> load(Format.CSV)).hasMessageContaining("FILE_NOT_FOUND");
    Files.delete(folder);
    assertThatThrownBy(() -> load(Format.IIS)).hasMessageContaining("there is no file or folder");
  }

  @ParameterizedTest
  @EnumSource
  void aHalfWrittenArchiveWaits(Format format) throws Exception {
    Path file = write("a" + format.ending, format.file(1, 50));
    byte[] packed = gzip(Files.readAllBytes(file));
    Path archive = Files.write(Path.of(file + ".gz"), Arrays.copyOf(packed, packed.length / 2));
    assertThat(load(format)).isEqualTo(50);
    assertThat(warnings).singleElement().asString().contains(".gz waits");
    Files.write(archive, packed);
    Files.delete(file);
    assertThat(load(format)).isZero();
    assertThat(warnings).isEmpty();
  }

  @Test
  void halfAHeaderMakesNoColumn() throws Exception {
    write("a.csv", Format.CSV.file(1, 2));
    write("b.csv", "id,no");
    assertThat(insert("SELECT * FROM " + call(Format.CSV))).isEqualTo(2);
  }

  @Test
  void aHalfWrittenDocumentWaits() throws Exception {
    write("a.json", BookmarkedFilesTest.array(1, 2));
    Path file = write("b.json", BookmarkedFilesTest.array(3, 4).replace("]", ""));
    assertThat(load(Format.JSON)).isEqualTo(2);
    assertThat(warnings).singleElement().asString().contains("b.json waits");
    append(file, "]");
    assertThat(load(Format.JSON)).isEqualTo(2);
  }
}
