package dev.penstock.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.os.ExecutableFinder;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless Chromium that reaches only loopback. Whatever looks at the page waits for it. */
record Browser(ChromeDriverService service, RemoteWebDriver driver) implements AutoCloseable {
  /** Skips the tests where there is none. */
  static Browser start(Path downloads) throws IOException {
    String program = new ExecutableFinder().find("chromedriver");
    if (program == null) {
      assertThat(System.getenv("PENSTOCK_TEST_REQUIRE_BROWSER"))
          .as("chromedriver must be on the PATH")
          .isNull();
      System.err.println(
          "Skipping the tests of the console: there is no chromedriver on the PATH.");
    }
    assumeTrue(program != null, "there is no chromedriver on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .addArguments(
                "--headless",
                "--window-size=1440,1000",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-quic",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-first-run",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .setExperimentalOption(
                "prefs", Map.of("download.default_directory", downloads.toString()));
    if (System.getProperty("user.name").equals("root")) {
      // It will not start as root otherwise.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
    ChromeDriverService service =
        new ChromeDriverService.Builder().usingDriverExecutable(new File(program)).build();
    service.start();
    return new Browser(
        service, new RemoteWebDriver(service.getUrl(), options, /* enableTracing= */ false));
  }

  /** The text of each element that matches and can be seen, now. */
  List<String> texts(String selector) {
    Object found =
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
            selector);
    return ((List<?>) found).stream().map(String::valueOf).toList();
  }

  /** Waits until each of these is in the text of such an element. */
  void sees(String selector, String... wanted) throws InterruptedException {
    Served.await(() -> lacking(selector, wanted).isEmpty());
    assertThat(lacking(selector, wanted))
        .as(() -> selector + " has " + texts(selector) + "; " + texts(".status, .problem"))
        .isEmpty();
  }

  private List<String> lacking(String selector, String... wanted) {
    List<String> texts = texts(selector);
    return Stream.of(wanted)
        .filter(one -> texts.stream().noneMatch(text -> text.contains(one)))
        .toList();
  }

  /** Clicks the first such element that has this in its text. */
  void click(String selector, String text) throws InterruptedException {
    while (true) {
      sees(selector, text);
      Object found =
          driver.executeScript(
              "return [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility() && e.textContent.includes(arguments[1]))",
              selector,
              text);
      try {
        if (found instanceof WebElement element) {
          element.click();
          return;
        }
      } catch (StaleElementReferenceException redrawnMeanwhile) {
        // Its successor is looked for.
      }
    }
  }

  void type(CharSequence... keys) {
    driver.switchTo().activeElement().sendKeys(keys);
  }

  /** Errors of scripts and breaches of the content security policy, since the last call. */
  List<String> complaints() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .filter(message -> !message.contains("/console/api/sign-in - Failed to load resource"))
        .toList();
  }

  @Override
  public void close() {
    try (service) {
      driver.quit();
    } finally {
      service.stop();
    }
  }
}
