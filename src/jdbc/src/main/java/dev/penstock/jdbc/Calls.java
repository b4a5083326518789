package dev.penstock.jdbc;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import org.jspecify.annotations.Nullable;

/** Procedures have no output parameters, so a callable statement is only a prepared one. */
final class Calls {
  private Calls() {}

  static CallableStatement of(PreparedStatement statement) {
    return (CallableStatement)
        Proxy.newProxyInstance(
            Calls.class.getClassLoader(),
            new Class<?>[] {CallableStatement.class},
            (proxy, method, arguments) -> forward(statement, proxy, method, arguments));
  }

  private static @Nullable Object forward(
      PreparedStatement statement, Object proxy, Method method, Object[] arguments)
      throws Throwable {
    if (method.getDeclaringClass() == CallableStatement.class) {
      throw Errors.unsupported("an output parameter or a named one");
    }
    String name = method.getName();
    if (name.equals("equals")) {
      return proxy == arguments[0];
    }
    if (method.getDeclaringClass() == java.sql.Wrapper.class
        && arguments[0] == CallableStatement.class) {
      return name.equals("unwrap") ? proxy : true;
    }
    try {
      return method.invoke(statement, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNullElse(e.getCause(), e);
    }
  }
}
