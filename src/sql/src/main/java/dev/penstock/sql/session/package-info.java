/** A user's session with a workspace: the way in for the driver and for the command. */
@NullMarked
package dev.penstock.sql.session;

import org.jspecify.annotations.NullMarked;
