/** What a session may see of the catalog, as the plain rows that JDBC's metadata specifies. */
@NullMarked
package dev.penstock.sql.listing;

import org.jspecify.annotations.NullMarked;
