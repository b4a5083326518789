/** Makes a table of records that name their own fields, as those of JSON and XML do. */
@NullMarked
package dev.penstock.api.records;

import org.jspecify.annotations.NullMarked;
