package dev.penstock.benchmark;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** A whole process that answers a query over a small log, beside one that starts stock Calcite. */
final class StartUp {
  private static final int ROWS = 1000;

  private StartUp() {}

  /** The program of the other side. */
  static final class StockCalcite {
    private StockCalcite() {}

    public static void main(String[] arguments) throws Exception {
      // The jar holds all of Calcite, under another name.
      Class.forName("dev.penstock.shaded.calcite.jdbc.Driver");
      try (Connection connection = DriverManager.getConnection("jdbc:calcite:");
          Statement statement = connection.createStatement();
          ResultSet row = statement.executeQuery("VALUES 1")) {
        System.out.println(row.next() ? row.getInt(1) : 0);
      }
    }
  }

  static void compare(Options options, Inputs inputs) throws Exception {
    Path root = Path.of(System.getProperty("penstock.root"));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String jar = root.resolve("target/penstock.jar").toString();
    List<String> sql =
        List.of(
            "sql",
            "--format",
            "csv",
            "--workspace",
            inputs.scratch("unused").toString(),
            "SELECT sc_status, count(*) FROM "
                + Tables.penstockLog(inputs.log(ROWS))
                + " GROUP BY 1 ORDER BY 1");
    String calciteClasses = jar + File.pathSeparator + root.resolve("benchmark/target/classes");
    double[] times =
        options
            .sprint()
            .medians(
                "start",
                counting(List.of(root.resolve("penstock").toString()), sql),
                counting(List.of(java, "-jar", jar), sql),
                watch -> {
                  String printed =
                      watch.time(
                          () ->
                              Programs.run(
                                  List.of(
                                      java, "-cp", calciteClasses, StockCalcite.class.getName())));
                  return Answer.of(printed.strip().equals("1") ? ROWS : 0);
                });
    Report.table("A new process", "Penstock", "Calcite's VALUES 1", "Times as long");
    Report.row("penstock sql", times[0], times[2], times[0] / times[2]);
    Report.row("java -jar, with no class archive", times[1], times[2], times[1] / times[2]);
  }

  /** The answer is the total of the counts that the command prints. */
  private static Race.Runner counting(List<String> launch, List<String> sql) {
    List<String> command = Stream.concat(launch.stream(), sql.stream()).toList();
    return watch ->
        Answer.of(
            watch
                .time(() -> Programs.run(command))
                .lines()
                .filter(line -> line.matches("\\d+,\\d+"))
                .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(',') + 1)))
                .sum());
  }
}
