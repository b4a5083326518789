/** Sends mail over SMTP, with Angus Mail. */
@NullMarked
package dev.penstock.mail;

import org.jspecify.annotations.NullMarked;
