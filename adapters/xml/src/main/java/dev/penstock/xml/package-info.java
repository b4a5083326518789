/** The xml source and destination, and xml_document. */
@NullMarked
package dev.penstock.xml;

import org.jspecify.annotations.NullMarked;
