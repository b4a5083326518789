package dev.penstock.api;

/** A place for the events of a package's run, which the package chooses with {@code CALL}. */
public non-sealed interface LogProvider extends Component {
  /** Called before anything runs. If it throws, the run does not start. */
  Log open(Task task) throws Exception;

  /** The log of one run. Calls never overlap. One that throws is reported, and gets no more. */
  interface Log {
    /** Takes the next event, in which secrets are already masked. */
    void write(LogEvent event) throws Exception;

    /** Called once, however the run ends. */
    default void close() throws Exception {}
  }
}
