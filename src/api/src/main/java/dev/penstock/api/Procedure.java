package dev.penstock.api;

/** An action that moves no rows, run with {@code CALL}. */
public non-sealed interface Procedure extends Component {
  /** Does the work. */
  void call(Task task) throws Exception;
}
