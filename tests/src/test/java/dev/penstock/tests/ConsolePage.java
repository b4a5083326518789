package dev.penstock.tests;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;

/** Makes the calls that a page of the console makes, without a browser. */
final class ConsolePage {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  String cookie = "";
  String token = "";

  private final Served served;
  private long execution;

  ConsolePage(Served served) throws Exception {
    this.served = served;
    HttpResponse<byte[]> answer = post("sign-in", Map.of("password", Served.PASSWORD));
    cookie = answer.headers().firstValue("Set-Cookie").orElseThrow().replaceFirst(";.*", "");
    token = JSON.readTree(answer.body()).get("token").asText();
  }

  HttpResponse<byte[]> post(String name, Map<String, ?> asked) throws Exception {
    Map<String, Object> body = new HashMap<>(Map.of("tab", "one", "execution", execution));
    body.putAll(asked);
    return HTTP.send(
        HttpRequest.newBuilder(
                URI.create("http://" + served.server().address() + "/console/api/" + name))
            .header("Cookie", cookie)
            .header("X-Penstock-Token", token)
            .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
            .build(),
        HttpResponse.BodyHandlers.ofByteArray());
  }

  JsonNode call(String name, Map<String, ?> asked) throws Exception {
    return JSON.readTree(post(name, asked).body());
  }

  void start(Map<String, ?> order) throws Exception {
    execution = call("run", order).get("execution").asLong();
  }

  /** The state once it is no longer running. */
  JsonNode await() throws Exception {
    JsonNode state = call("state", Map.of());
    while (state.get("status").asText().equals("RUNNING")) {
      state = call("state", Map.of());
    }
    return state;
  }

  JsonNode run(String sql) throws Exception {
    start(Map.of("sql", sql));
    return await();
  }

  /** The sample of the path that leaves this node for the next. */
  JsonNode sample(int step, int from) throws Exception {
    return call("sample", Map.of("step", step, "from", from, "to", from + 1, "input", 0));
  }
}
