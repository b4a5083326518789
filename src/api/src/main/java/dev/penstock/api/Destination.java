package dev.penstock.api;

/** Takes the rows at the end of a flow. */
public non-sealed interface Destination extends Component {
  /** Checks the input columns and returns the code that writes them. */
  Loader bind(Binder binder) throws Exception;
}
