package dev.penstock.store;

import java.util.List;

/**
 * The rights of the restricted user who made a view or a virtual table, with which it runs.
 *
 * @param allowed the grants, as the server's flag spells them
 */
public record Maker(List<String> allowed, List<String> databases) {}
