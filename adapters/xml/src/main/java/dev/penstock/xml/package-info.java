/** The xml source and destination, and the transform xml_document. */
@NullMarked
package dev.penstock.xml;

import org.jspecify.annotations.NullMarked;
