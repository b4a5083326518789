/**
 * For adapters of file formats: {@link InputFile} reads plain, gzipped and zipped files alike, and
 * {@link FileLoader} writes a file that appears whole or not at all.
 */
@NullMarked
package dev.penstock.api.files;

import org.jspecify.annotations.NullMarked;
