package dev.penstock.sql.operator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.spi.json.JacksonJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.penstock.api.ErrorCode;
import dev.penstock.api.PenstockException;
import dev.penstock.api.Type;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.expression.Kernel;
import dev.penstock.engine.expression.ScalarFunction;
import dev.penstock.engine.function.Casts;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** json_value with no clauses. Calcite's own takes every number with a point through a double. */
final class JsonValue {
  private static final int MOST_PLAIN_DIGITS = 100;

  private JsonValue() {}

  /** Loaded at the first use. */
  private static final class Parser {
    static final ObjectMapper MAPPER =
        new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    static final Configuration EXACT =
        Configuration.builder()
            .jsonProvider(new JacksonJsonProvider(MAPPER))
            .mappingProvider(new JacksonMappingProvider(MAPPER))
            .build();
  }

  static Expression call(List<Expression> operands) {
    ScalarFunction function = ScalarFunction.withState("json_value", JsonValue::kernel);
    return function.call(
        Type.VARCHAR,
        Casts.to(Type.VARCHAR, operands.get(0)),
        Casts.to(Type.VARCHAR, operands.get(1)));
  }

  private static Kernel kernel() {
    Map<String, JsonPath> last = new HashMap<>();
    return (in, out, row) -> {
      String path = in[1].getText(row);
      if (!last.containsKey(path)) {
        last.clear();
      }
      out.set(row, scalarAt(last.computeIfAbsent(path, JsonValue::compile), in[0].getText(row)));
    };
  }

  private static JsonPath compile(String path) {
    try {
      return JsonPath.compile(path.replaceFirst("(?i)^\\s*(lax|strict)\\s+", ""));
    } catch (InvalidPathException | IllegalArgumentException e) {
      throw ErrorCode.BAD_ARGUMENT.error(
          PenstockException.quote(path) + " is not a JSON path.",
          "Write it as in '$.items[0].name'.",
          e);
    }
  }

  /** As the standard has it, whatever is not a scalar at that path is NULL. */
  private static @Nullable String scalarAt(JsonPath path, String json) {
    try {
      Object value = json.isEmpty() ? null : path.<Object>read(json, Parser.EXACT);
      if (value instanceof BigDecimal number && Math.abs(number.scale()) <= MOST_PLAIN_DIGITS) {
        return number.toPlainString();
      }
      return (value == null || value instanceof Map || value instanceof Collection)
          ? null
          : value.toString();
    } catch (JsonPathException | IllegalArgumentException e) {
      return null;
    }
  }
}
