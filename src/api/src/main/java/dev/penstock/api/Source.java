package dev.penstock.api;

/** Produces rows. Every source also takes {@code on_error}, which the engine handles. */
public non-sealed interface Source extends Component {
  /** Declares the output columns and returns the code that reads them. */
  SplitReader bind(Binder binder) throws Exception;
}
