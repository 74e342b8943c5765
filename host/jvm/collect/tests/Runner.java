package ordo;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** `Runner PLAN JOURNAL`: runs the trials of a plan beside a subject's classes. */
public final class Runner
{
    private final Watchdog watchdog = new Watchdog();
    private final Journal journal;

    private Runner(Journal journal)
    {
        this.journal = journal;
    }

    public static void main(String[] arguments) throws Exception
    {
        Journal journal = new Journal(arguments[1], System.getProperty("ordo.coverage"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            journal.write("aborted", "exit");
            Runtime.getRuntime().halt(0);
        }));
        PrintStream errors = System.err;
        Runner runner = new Runner(journal);
        try {
            for (Plan.Trial trial : Plan.read(arguments[0])) {
                if (!runner.supervise(trial))
                    break;
            }
        } catch (Throwable failure) {
            failure.printStackTrace(errors);
        }
        // Tests leave threads and shutdown hooks behind, which an orderly exit would wait for.
        Runtime.getRuntime().halt(0);
    }

    /**
     * Runs a trial on a thread of its own while the watchdog looks on, and then undoes the global
     * settings that tests commonly change. Returns false if this JVM cannot take another trial,
     * because the tests shared its class loader or left a thread running.
     */
    private boolean supervise(Plan.Trial trial) throws Exception
    {
        Locale locale = Locale.getDefault();
        TimeZone zone = TimeZone.getDefault();
        Properties properties = (Properties)System.getProperties().clone();
        System.setOut(silence());
        System.setErr(silence());
        boolean isolated = !trial.folders.isEmpty();

        ThreadGroup group = new ThreadGroup("main");
        Thread worker = new Thread(group, () -> runTrial(trial), "main");
        worker.setUncaughtExceptionHandler((thread, failure) -> {});
        SubjectLoader loader = isolated ? new SubjectLoader(trial.folders) : null;
        if (isolated)
            worker.setContextClassLoader(loader);
        journal.beginTrial(trial.mode);
        worker.start();
        if (!watchdog.await(worker, journal)) {
            journal.stopping = true;
            journal.write("aborted", "timeout");
            if (!isolated || !Watchdog.stop(group))
                return false;
        }
        Locale.setDefault(locale);
        TimeZone.setDefault(zone);
        System.setProperties(properties);
        return isolated && !isBusy(group);
    }

    private static PrintStream silence()
    {
        return new PrintStream(new OutputStream() {
            @Override public void write(int ignored)
            {
            }

            @Override public void write(byte[] ignored, int offset, int length)
            {
            }
        });
    }

    private static boolean isBusy(ThreadGroup group)
    {
        Thread[] threads = new Thread[group.activeCount()];
        for (int index = group.enumerate(threads) - 1; index >= 0; index--) {
            if (threads[index].getState() == Thread.State.RUNNABLE)
                return true;
        }
        return false;
    }

    private void runTrial(Plan.Trial trial)
    {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        for (Plan.Batch batch : trial.batches) {
            if (journal.stopping)
                break;
            watchdog.limitMillis = batch.limitMillis;
            journal.beginClass(batch.owner);
            try {
                Class<?> owner = Class.forName(batch.owner, false, loader);
                if (trial.mode.equals("discover"))
                    discover(owner);
                else if (batch.addresses.isEmpty())
                    Vintage.run(owner, batch.tests, journal);
                else
                    Platform.run(batch.addresses, journal);
            } catch (OutOfMemoryError | ThreadDeath fatal) {
                if (journal.stopping)
                    break;
                journal.write("aborted", "crash");
                return;
            } catch (Throwable failure) {
                journal.fail(failure);
            }
            // A test may have left its thread interrupted, or changed its class loader.
            Thread.interrupted();
            Thread.currentThread().setContextClassLoader(loader);
        }
        journal.write("finished");
    }

    private void discover(Class<?> owner)
    {
        boolean isInner = owner.getEnclosingClass() != null &&
                          !(owner.isMemberClass() && Modifier.isStatic(owner.getModifiers()));
        if (isInner || Modifier.isAbstract(owner.getModifiers()))
            return;
        Vintage.discover(owner, journal);
        if (System.getProperty("ordo.engine") != null)
            Platform.discover(owner, journal);
    }
}
