package dev.penstock.control.run;

import dev.penstock.api.PenstockException;
import dev.penstock.control.checkpoint.Books;
import dev.penstock.control.checkpoint.Header;
import dev.penstock.control.log.Providers;
import dev.penstock.control.log.RunLog;
import java.util.Queue;

/**
 * What all the tasks of a run share.
 *
 * @param handlerFailures those stop nothing, but the run fails at its end
 */
record Run(
    Header header,
    Books books,
    RunLog log,
    Providers providers,
    Slots slots,
    Stop stop,
    Queue<PenstockException> handlerFailures) {}
