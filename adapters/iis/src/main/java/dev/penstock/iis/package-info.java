/**
 * The {@code iis_log} source.
 *
 * <p>Bytes travel one way. A {@code LogFile} fills a {@code Block} with whole lines, {@code
 * LineIndex} finds every value in it, {@code Sections} applies the directives, and {@code
 * RowEmitter} runs one {@code Decoder} for each column that the statement uses. Threads that read
 * one file pass its header and line number along through the {@code Relay}. Lines that blanks do
 * not divide (native, NCSA, Exchange) are split again into {@code Cells}, for the same decoders.
 */
@NullMarked
package dev.penstock.iis;

import org.jspecify.annotations.NullMarked;
