package dev.penstock.engine.run;

/**
 * A source whose rows come from another part of the same flow, and so have been counted as read.
 */
public interface Arrival {}
