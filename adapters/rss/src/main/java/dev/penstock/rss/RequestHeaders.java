package dev.penstock.rss;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The headers that the user adds. No error here repeats a value, as it might be a secret. */
final class RequestHeaders {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");
  private static final Pattern VALUE = Pattern.compile("[ -~]*");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)host|connection|content-length|expect|upgrade|transfer-encoding|accept-encoding"
              + "|range|proxy-.*");
  private static final JsonFactory JSON = new JsonFactory();

  private RequestHeaders() {}

  /** Those that stand in the statement. */
  static Map<String, String> typed(Rss options) {
    checkValue("user_agent", options.userAgent());
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.headers().ifPresent(text -> parse("headers", text, headers));
    headers.forEach(
        (name, value) -> {
          if (Secrets.isHeader(name, value)) {
            throw ErrorCode.BAD_ARGUMENT.error(
                "headers holds what looks like a secret, which plans and the catalog would show.",
                "Put that header in an environment variable, as Name: value,"
                    + " and name the variable with headers_env => 'FEED_HEADERS'.");
          }
        });
    return headers;
  }

  /** Those, and the ones in the environment. */
  static Map<String, String> all(Rss options) {
    Map<String, String> headers = typed(options);
    options
        .headersEnv()
        .ifPresent(name -> parse("the variable " + name, Secrets.read(name), headers));
    options
        .authorizationEnv()
        .ifPresent(name -> add("authorization_env", "Authorization", Secrets.read(name), headers));
    return headers;
  }

  /** A line break never starts another header, so text that is joined in stays in its own. */
  private static void parse(String origin, String text, Map<String, String> into) {
    if (!text.strip().startsWith("{")) {
      String[] parts = text.strip().split(":", 2);
      if (parts.length < 2) {
        throw wrongForm(origin);
      }
      add(origin, parts[0].strip(), parts[1], into);
      return;
    }
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        if (!json.nextToken().isScalarValue() || json.hasToken(JsonToken.VALUE_NULL)) {
          throw wrongForm(origin);
        }
        add(origin, json.currentName(), json.getText(), into);
      }
      if (json.nextToken() != null) {
        throw wrongForm(origin);
      }
    } catch (IOException quotesTheText) {
      throw wrongForm(origin);
    }
  }

  private static void add(String origin, String name, String value, Map<String, String> into) {
    if (!NAME.matcher(name).matches()) {
      throw wrongForm(origin);
    }
    checkValue(origin, value);
    if (RESERVED.matcher(name).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          origin + " sets " + name + ", which rss must control.", "Leave that header out.");
    }
    if (into.put(name, value.strip()) != null) {
      throw ErrorCode.BAD_ARGUMENT.error(
          origin + " sets a header that is set already.", "Give each header once.");
    }
  }

  private static void checkValue(String origin, String value) {
    if (!VALUE.matcher(value).matches()) {
      throw ErrorCode.BAD_ARGUMENT.error(
          origin + " has a line break or another character that is not printable ASCII.",
          "Take it out. For several headers, give a JSON object: {\"Name\": \"value\", ...}.");
    }
  }

  private static PenstockException wrongForm(String origin) {
    return ErrorCode.BAD_ARGUMENT.error(
        origin + " is neither one header nor a JSON object of them.",
        "Write Name: value, or {\"Name\": \"value\", ...}.");
  }
}
