/** What the rest of the api is built on. Adapters should not call it: it may change at any time. */
@NullMarked
package dev.penstock.api.internal;

import org.jspecify.annotations.NullMarked;
