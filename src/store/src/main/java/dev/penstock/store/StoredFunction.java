package dev.penstock.store;

import dev.penstock.api.Type;
import java.util.List;
import java.util.Map;

/**
 * A function made with CREATE FUNCTION. It is kept compiled, so that using it needs no compiler.
 *
 * @param id differs for each CREATE
 * @param classes the class files, by the names of their classes
 */
public record StoredFunction(
    String name,
    String id,
    List<String> parameterNames,
    List<Type> parameters,
    Type result,
    boolean takesNull,
    String source,
    Map<String, byte[]> classes) {}
