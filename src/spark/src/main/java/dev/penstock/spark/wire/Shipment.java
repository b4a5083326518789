package dev.penstock.spark.wire;

import static java.util.Objects.requireNonNullElse;

import dev.penstock.api.Location;
import dev.penstock.engine.EngineErrors;
import dev.penstock.engine.expression.ScalarFunction;
import dev.penstock.engine.folder.AdapterFolder;
import dev.penstock.engine.plugin.JavaFunction;
import dev.penstock.sql.function.UserFunctions;
import dev.penstock.store.StoredFunction;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a plan as bytes. Plans are made of records, so any record travels, field by field,
 * without being Serializable.
 *
 * @param varies whether it calls a function such as {@code random}
 */
@SuppressWarnings("ArrayRecordComponent") // Shipments are never compared.
public record Shipment(byte[] bytes, boolean varies) implements Serializable {
  /** Whether all that an object holds can be sent. */
  public static Optional<String> obstacle(Object value) {
    try (Packer out = new Packer(OutputStream.nullOutputStream())) {
      out.writeObject(value);
      return Optional.empty();
    } catch (IOException | StackOverflowError e) {
      return Optional.of(e.toString());
    }
  }

  public static Shipment of(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Packer out = new Packer(bytes)) {
      out.writeObject(value);
      out.flush();
      return new Shipment(bytes.toByteArray(), out.varies);
    } catch (IOException e) {
      throw SparkErrors.SPARK_FAILED.error(
          "a part of the plan cannot be sent to Spark: " + e + ".",
          "Run this statement without --spark.",
          e);
    }
  }

  /** What was packed, with these ports in the place of {@link Ports.OfTask}. */
  public <T> T open(Class<T> kind, Site site, Ports ports) {
    site.enter();
    try (ObjectInputStream in = new Unpacker(bytes, site, ports)) {
      return kind.cast(in.readObject());
    } catch (IOException | ClassNotFoundException e) {
      throw SparkErrors.SPARK_FAILED.error(
          "a Spark task cannot load its plan: " + e + ".",
          "An adapter that is not in the adapters folder must be given to spark-submit with --jars.",
          e);
    }
  }

  /** A copy of a record, with each field as this makes it. */
  public static Object copyOf(Object record, UnaryOperator<@Nullable Object> change) {
    return new Fields(record.getClass(), Fields.of(record).values().stream().map(change).toList())
        .build();
  }

  /** What stands in the bytes for something that is not Serializable. */
  private interface StandIn extends Serializable {
    Object build();
  }

  private record Fields(Class<?> type, List<@Nullable Object> values) implements StandIn {
    static Fields of(Object record) {
      List<@Nullable Object> values = new ArrayList<>();
      try {
        for (RecordComponent component : record.getClass().getRecordComponents()) {
          Field field = record.getClass().getDeclaredField(component.getName());
          field.setAccessible(true);
          values.add(field.get(record));
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(record.getClass() + " cannot be read.", e);
      }
      return new Fields(record.getClass(), values);
    }

    @Override
    public Object build() {
      try {
        Constructor<?> canonical =
            type.getDeclaredConstructor(
                Stream.of(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical.newInstance(values.toArray());
      } catch (ReflectiveOperationException e) {
        throw EngineErrors.explain(type.getName(), requireNonNullElse(e.getCause(), e));
      }
    }
  }

  private static @Nullable StandIn standInFor(Object value) {
    if (value instanceof JavaFunction function && UserFunctions.originOf(function).isPresent()) {
      StoredFunction stored = UserFunctions.originOf(function).get();
      return () -> UserFunctions.load(stored);
    }
    if (value instanceof Method method) {
      return methodLike(method.getDeclaringClass(), method.getName(), method.getParameterTypes());
    }
    if (value instanceof Optional<?> optional) {
      Object inside = optional.orElse(null);
      return () -> Optional.ofNullable(inside);
    }
    if (value instanceof OptionalLong optional) {
      long[] inside = optional.stream().toArray();
      return () -> LongStream.of(inside).findFirst();
    }
    if (value instanceof Charset charset) {
      String name = charset.name();
      return () -> Charset.forName(name);
    }
    if (value instanceof Path path) {
      String name = path.toString();
      return () -> Location.path(name);
    }
    return value.getClass().isRecord() ? Fields.of(value) : null;
  }

  private static StandIn methodLike(Class<?> holder, String name, Class<?>[] parameters) {
    return () -> {
      try {
        Method method = holder.getDeclaredMethod(name, parameters);
        method.setAccessible(true);
        return method;
      } catch (NoSuchMethodException e) {
        throw new LinkageError(holder + " is not the class that the driver has.", e);
      }
    };
  }

  private static final class Packer extends ObjectOutputStream {
    boolean varies;

    Packer(OutputStream out) throws IOException {
      super(out);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      varies |= value instanceof ScalarFunction function && function.varies();
      if (value instanceof Serializable) {
        return value;
      }
      if (value instanceof List<?> list) {
        return new ArrayList<>(list);
      }
      if (value instanceof Set<?> set) {
        return new LinkedHashSet<>(set);
      }
      StandIn standIn = standInFor(value);
      // A lambda cannot itself stand in, since Java replaces an object only once.
      return standIn == null ? value : new Held(standIn);
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
      writeUTF(AdapterFolder.entryOf(type).orElse(""));
    }
  }

  private record Held(StandIn standIn) implements Serializable {}

  private static final class Unpacker extends ObjectInputStream {
    private final Site site;
    private final Ports ports;

    Unpacker(byte[] bytes, Site site, Ports ports) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.site = site;
      this.ports = ports;
      enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass described)
        throws IOException, ClassNotFoundException {
      String adapter = readUTF();
      Class<?> primitive =
          described.getName().matches("[a-z]+") ? super.resolveClass(described) : null;
      return primitive != null
          ? primitive
          : Class.forName(
              described.getName(),
              false,
              adapter.isEmpty() ? Shipment.class.getClassLoader() : site.loaderOf(adapter));
    }

    @Override
    protected Object resolveObject(Object value) {
      return value instanceof Held held
          ? held.standIn().build()
          : value == Ports.OfTask.HERE ? ports : value;
    }
  }
}
