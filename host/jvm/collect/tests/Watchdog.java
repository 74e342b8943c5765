package ordo;

import java.lang.management.ManagementFactory;

/** Notices a test that hangs, by a Clock that a busy machine does not advance. */
final class Watchdog
{
    private static final long TICK_MILLIS = 20;
    private static final long MILLION = 1000000;
    private static final long PATIENCE_MILLIS = Long.getLong("ordo.patience");

    /** How long the current class may show no progress. */
    volatile long limitMillis = PATIENCE_MILLIS;

    /**
     * Waits for `worker` to end, and returns false if it hangs instead. Loading a class counts as
     * progress against `limitMillis`, so that a JVM that is still warming up does not seem to hang.
     * Only an event in the journal counts against the longer PATIENCE_MILLIS.
     */
    boolean await(Thread worker, Journal journal) throws InterruptedException
    {
        long events = -1, classes = -1, lastEvent = 0, lastProgress = 0;
        while (worker.isAlive()) {
            worker.join(TICK_MILLIS);
            Clock.look();
            long now = Clock.ofProcess() / MILLION;
            long classesNow = ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
            long eventsNow = journal.events;
            if (eventsNow != events)
                lastEvent = now;
            if (eventsNow != events || classesNow != classes)
                lastProgress = now;
            events = eventsNow;
            classes = classesNow;
            if (now - lastProgress > limitMillis || now - lastEvent > PATIENCE_MILLIS)
                return false;
        }
        return true;
    }

    /** Ends a trial's threads, and says whether it could. Java 20 and later cannot stop one. */
    static boolean stop(ThreadGroup group) throws InterruptedException
    {
        long deadline = Clock.ofProcess() + 1000 * MILLION;
        while (group.activeCount() > 0 && Clock.ofProcess() < deadline) {
            Thread[] threads = new Thread[group.activeCount()];
            for (int index = group.enumerate(threads) - 1; index >= 0; index--) {
                try {
                    Thread.class.getMethod("stop").invoke(threads[index]);
                } catch (ReflectiveOperationException unsupported) {
                    return false;
                }
            }
            Thread.sleep(TICK_MILLIS);
            Clock.look();
        }
        return group.activeCount() == 0;
    }
}
