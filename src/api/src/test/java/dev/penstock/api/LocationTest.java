package dev.penstock.api;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LocationTest {
  @Test
  void urlOfAClusterIsRefusedWithoutSpark() {
    Location remote = new Location("hdfs://ann:s3cr3t@/logs/out.csv");
    assertThatThrownBy(remote::files)
        .hasMessageContainingAll("hdfs:// cannot be read", "--spark")
        .hasMessageNotContaining("s3cr3t");
    assertThatThrownBy(() -> OutputFile.create(remote))
        .hasMessageContainingAll("hdfs:// cannot be written", "--spark");
    assertThatThrownBy(() -> Location.path(remote.text())).hasMessageContaining("--spark");
  }

  @Test
  void sparkIsNoWayOutForTheWeb() {
    assertThatThrownBy(new Location("https:///a.csv")::files)
        .hasMessageContaining("a URL cannot be read here")
        .hasMessageNotContaining("--spark");
  }
}
