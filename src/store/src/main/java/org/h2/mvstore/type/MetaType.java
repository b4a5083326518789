package org.h2.mvstore.type;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import org.h2.engine.Constants;
import org.h2.mvstore.WriteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of H2's class of this name, which stores each data type of a file as the name of
 * its class. The jar has H2 in another package, so this one stores the name that stock H2 would,
 * and files pass between the two unchanged.
 *
 * <p>A type with settings is stored as the name of its factory, followed by the settings.
 */
public final class MetaType<D> extends BasicDataType<DataType<?>> {
  // In parts, or it would be relocated too.
  private static final String STORED_PREFIX = String.join(".", "org", "h2", "");
  private static final String LOADED_PREFIX = "org.h2.";

  private final D database;
  private final Thread.@Nullable UncaughtExceptionHandler failures;

  public MetaType(D database, Thread.@Nullable UncaughtExceptionHandler failures) {
    this.database = database;
    this.failures = failures;
  }

  @Override
  @SuppressWarnings("unchecked") // The types of one file all belong to one kind of database.
  public void write(WriteBuffer out, DataType<?> type) {
    if (type instanceof StatefulDataType<?> withSettings) {
      Object factory = withSettings.getFactory();
      writeName(out, factory == null ? type : factory);
      ((StatefulDataType<D>) withSettings).save(out, this);
    } else {
      writeName(out, type);
    }
  }

  private static void writeName(WriteBuffer out, Object named) {
    String name = swapPrefix(named.getClass().getName(), LOADED_PREFIX, STORED_PREFIX);
    StringDataType.INSTANCE.write(out, name);
  }

  @Override
  @SuppressWarnings("unchecked") // As above.
  public DataType<?> read(ByteBuffer in) {
    Object named =
        instanceOf(swapPrefix(StringDataType.INSTANCE.read(in), STORED_PREFIX, LOADED_PREFIX));
    return named instanceof StatefulDataType.Factory<?> factory
        ? ((StatefulDataType.Factory<D>) factory).create(in, this, database)
        : (DataType<?>) named;
  }

  private Object instanceOf(String className) {
    try {
      Class<?> named = Class.forName(className);
      for (Field field : named.getFields()) {
        if (field.getName().equals("INSTANCE") && field.getDeclaringClass() == named) {
          return field.get(null);
        }
      }
      return named.getDeclaredConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      if (failures != null) {
        failures.uncaughtException(Thread.currentThread(), e);
      }
      throw new IllegalStateException("The file has a data type of the class " + className, e);
    }
  }

  private static String swapPrefix(String name, String from, String to) {
    return name.startsWith(from) ? to + name.substring(from.length()) : name;
  }

  @Override
  public int getMemory(DataType<?> type) {
    return Constants.MEMORY_OBJECT;
  }

  @Override
  public DataType<?>[] createStorage(int size) {
    return new DataType<?>[size];
  }
}
