package ordo;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * Notices a test that hangs. A running thread is charged processor time, so that a busy machine
 * does not look like a hang, and loading a class counts as progress, so that a cold JVM does not.
 * The clock on the wall is slowed by as much as the machine is overloaded.
 */
final class Watchdog
{
    private static final long TICK_MILLIS = 20;
    private static final long MILLION = 1000000;
    private static final long PATIENCE_MILLIS = Long.getLong("ordo.patience");
    private static final OperatingSystemMXBean SYSTEM =
        (OperatingSystemMXBean)ManagementFactory.getOperatingSystemMXBean();

    volatile long limitMillis = PATIENCE_MILLIS;

    /** Waits for `worker` to end. False if it made no progress for too long. */
    boolean await(Thread worker, Journal journal) throws InterruptedException
    {
        long events = -1, classes = -1, charged = 0, sinceEvent = 0;
        while (worker.isAlive()) {
            long wallBefore = System.nanoTime();
            long processorBefore = SYSTEM.getProcessCpuTime();
            worker.join(TICK_MILLIS);
            long wall = (long)((System.nanoTime() - wallBefore) / overload());
            boolean running = worker.getState() == Thread.State.RUNNABLE;
            charged += running ? SYSTEM.getProcessCpuTime() - processorBefore : wall;
            sinceEvent += wall;

            long classesNow = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
            if (journal.events != events)
                sinceEvent = 0;
            if (journal.events != events || classesNow != classes)
                charged = 0;
            events = journal.events;
            classes = classesNow;
            if (charged > limitMillis * MILLION || sinceEvent > PATIENCE_MILLIS * MILLION)
                return false;
        }
        return true;
    }

    private static double overload()
    {
        return Math.max(1, SYSTEM.getSystemLoadAverage() / SYSTEM.getAvailableProcessors());
    }

    /** Ends the threads of a trial. False if the JVM must go instead, as it must from Java 20. */
    static boolean stop(ThreadGroup group) throws InterruptedException
    {
        for (int attempt = 0; attempt < 50 && group.activeCount() > 0; attempt++) {
            Thread[] threads = new Thread[group.activeCount()];
            for (int index = group.enumerate(threads) - 1; index >= 0; index--) {
                try {
                    Thread.class.getMethod("stop").invoke(threads[index]);
                } catch (ReflectiveOperationException unsupported) {
                    return false;
                }
            }
            Thread.sleep(TICK_MILLIS);
        }
        return group.activeCount() == 0;
    }
}
