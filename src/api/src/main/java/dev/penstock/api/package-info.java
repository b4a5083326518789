/** What an adapter sees: components, their life cycle, and the buffers that rows travel in. */
@NullMarked
package dev.penstock.api;

import org.jspecify.annotations.NullMarked;
