package dev.penstock.engine;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.PenstockException;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Calls a component's code, and words its faults. */
public final class AdapterCode {
  /** The way out for a class that an adapter cannot find. */
  public static final String NEEDS_JARS =
      "An adapter sees only the jars that are with it in a subfolder of the adapters folder.";

  private AdapterCode() {}

  /**
   * Makes the call. For an adapter from outside, its loader is the thread's meanwhile, since its
   * libraries look for their parts there.
   */
  public static <T> T call(String name, Optional<Class<?>> adapter, Callable<T> code) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    adapter.ifPresent(own -> thread.setContextClassLoader(own.getClassLoader()));
    try {
      return code.call();
    } catch (Exception | Error e) {
      throw adapter.isPresent() ? explain(name, adapter.get(), e) : EngineErrors.explain(name, e);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  /** As {@link EngineErrors#explain}, with the line of the adapter that it came from. */
  public static PenstockException explain(String name, Class<?> adapter, Throwable thrown) {
    if (thrown instanceof PenstockException || thrown instanceof OutOfMemoryError) {
      return EngineErrors.explain(name, thrown);
    }

    Throwable fault =
        (thrown instanceof InvocationTargetException
                || thrown instanceof ExceptionInInitializerError)
            ? requireNonNullElse(thrown.getCause(), thrown)
            : thrown;
    if (fault instanceof PenstockException known) {
      return known;
    }
    String outermost = adapter.getNestHost().getName();
    String line =
        Stream.of(fault.getStackTrace())
            .filter(frame -> (frame.getClassName() + "$").startsWith(outermost + "$"))
            .filter(frame -> frame.getFileName() != null && frame.getLineNumber() > 0)
            .findFirst()
            .map(frame -> " at " + frame.getFileName() + " line " + frame.getLineNumber())
            .orElse("");
    return EngineErrors.COMPONENT_FAILED.error(
        name + " failed" + line + ": " + fault,
        (fault instanceof NoClassDefFoundError || fault instanceof ClassNotFoundException)
            ? NEEDS_JARS
            : "Its code let this through. The option --stack-trace shows more.",
        fault);
  }
}
