package dev.penstock.sql.function;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.store.StoredFunction;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;

/** Loads stored functions, each once in a process. They see the JDK and nothing of ours. */
public final class UserFunctions {
  private static final int MOST_LOADED = 500;
  private static final Cache<String, JavaFunction> LOADED =
      CacheBuilder.newBuilder().maximumSize(MOST_LOADED).build();

  private UserFunctions() {}

  public static JavaFunction load(StoredFunction function) {
    return LOADED.asMap().computeIfAbsent(function.id(), id -> define(function));
  }

  private static JavaFunction define(StoredFunction function) {
    ClassLoader loader = new Classes(function);
    try {
      Method method =
          Stream.of(loader.loadClass(FunctionCompiler.CLASS).getMethods())
              .filter(each -> each.getName().equals("call"))
              .findFirst()
              .orElseThrow();
      return new JavaFunction(
          function.name(), method, function.parameters(), function.result(), function.takesNull());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The stored function that one was loaded from, if any. */
  public static Optional<StoredFunction> originOf(JavaFunction function) {
    return function.method().getDeclaringClass().getClassLoader() instanceof Classes own
        ? Optional.of(own.function)
        : Optional.empty();
  }

  private static final class Classes extends ClassLoader {
    private final StoredFunction function;

    Classes(StoredFunction function) {
      super(ClassLoader.getPlatformClassLoader());
      this.function = function;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = function.classes().get(name);
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
