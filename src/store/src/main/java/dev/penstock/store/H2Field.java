package dev.penstock.store;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A private field of H2. */
record H2Field(Field field) {
  static H2Field of(Class<?> owner, String name) {
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      return new H2Field(field);
    } catch (NoSuchFieldException e) {
      throw anotherH2(e);
    }
  }

  @Nullable Object get(Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw anotherH2(e);
    }
  }

  void set(Object owner, @Nullable Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException e) {
      throw anotherH2(e);
    }
  }

  private static LinkageError anotherH2(ReflectiveOperationException cause) {
    return new LinkageError("This is not the H2 that Penstock was built with.", cause);
  }
}
