package dev.penstock.api;

/**
 * A source, transform, destination, procedure or log provider: a record whose fields are its typed
 * properties.
 *
 * <p>The life cycle, in order:
 *
 * <ol>
 *   <li>The record is built from the arguments in the SQL text.
 *   <li>{@code bind} derives the columns and reports problems. It is called when the statement is
 *       planned, when the flow is validated, and once more for each further thread, so the object
 *       it returns needs no locks. Nothing runs until the whole flow is valid.
 *   <li>That object goes through the steps of {@link Lifecycle} around its work on buffers.
 * </ol>
 *
 * <p>To be callable from SQL, annotate the record with {@link Plugin}, and put its source file or
 * its jar in the adapters folder. On the class path, list its class in the resource {@code
 * META-INF/penstock/components}; or give it to {@link Adapters#register}.
 */
public sealed interface Component
    permits Source, Transform, AsyncTransform, Destination, Procedure, LogProvider {}
