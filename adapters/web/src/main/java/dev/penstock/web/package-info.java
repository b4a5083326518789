/** Reads what web logs hold: user agents, URLs, addresses and statuses. */
@NullMarked
package dev.penstock.web;

import org.jspecify.annotations.NullMarked;
