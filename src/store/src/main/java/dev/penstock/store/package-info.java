/**
 * The workspace: a folder with an H2 database that several processes can share, and its
 * transactions.
 */
@NullMarked
package dev.penstock.store;

import org.jspecify.annotations.NullMarked;
