package dev.penstock.api.files;

import dev.penstock.api.SplitReader;

/**
 * A reader whose splits are byte ranges of text files. It settles any bookmark when it cuts them,
 * and finds its place in a file by reading what comes before. So a cluster may read for it under a
 * bookmark, and gives a whole file to one task unless that is very large.
 */
public interface TextFileReader extends SplitReader {}
