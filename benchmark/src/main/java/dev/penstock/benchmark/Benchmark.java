package dev.penstock.benchmark;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the chosen sections, each of which prints a Markdown table. */
public final class Benchmark {
  /** One comparison. */
  interface Section {
    void run(Options options, Inputs inputs) throws Exception;
  }

  private Benchmark() {}

  private static Map<String, Section> sections() {
    Map<String, Section> sections = new LinkedHashMap<>();
    sections.put("log", Queries::overLog);
    sections.put("csv", Queries::overCsv);
    sections.put("threads", Queries::withTwoThreads);
    sections.put("export", Outputs::toCsv);
    sections.put("fetch", Outputs::toResultSet);
    sections.put("remote", Outputs::throughServer);
    sections.put("cancel", Cancels::compare);
    sections.put("h2", Loads::intoH2);
    sections.put("postgres", Loads::intoPostgres);
    sections.put("bad-rows", BadRows::compare);
    sections.put("transforms", Transforms::compare);
    sections.put("growth", Growth::compare);
    sections.put("start", StartUp::compare);
    sections.put("spark", OnSpark::compare);
    return sections;
  }

  public static void main(String[] arguments) throws Exception {
    Map<String, Section> sections = sections();
    String usage = Options.usage(sections.keySet());
    if (List.of(arguments).contains("--help")) {
      System.out.println(usage);
      return;
    }
    Options options;
    try {
      options = Options.parse(List.of(arguments), sections.keySet());
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + usage);
      System.exit(2);
      return;
    }
    Report.line(
        "%,d rows; %d threads; Java %s on %s; load average at the start %.1f",
        options.rows(),
        options.threads(),
        System.getProperty("java.version"),
        System.getProperty("os.arch"),
        ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
    try (Inputs inputs = new Inputs(options.keep())) {
      for (Map.Entry<String, Section> section : sections.entrySet()) {
        if (options.sections().contains(section.getKey())) {
          section.getValue().run(options, inputs);
        }
      }
    }
  }
}
