/** Tests of adapters. Extend {@link AdapterTest}, and give it some {@link Example}s. */
@NullMarked
package dev.penstock.testkit;

import org.jspecify.annotations.NullMarked;
