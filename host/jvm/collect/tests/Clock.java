package ordo;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Time as it would pass on an idle machine, in nanoseconds. It leaves out the time spent waiting
 * for a processor, so that a busy machine neither lengthens a test nor makes it seem to hang.
 */
final class Clock
{
    private static final OperatingSystemMXBean SYSTEM =
        (OperatingSystemMXBean)ManagementFactory.getOperatingSystemMXBean();
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final File TASKS = new File("/proc/self/task");

    /** How long no thread of this JVM has had anything to do, as when a test sleeps. */
    private static volatile long asleep;
    private static long lastLook = System.nanoTime();
    private static boolean wasAsleep;
    private static String lastAwake;

    /** The processor time of all threads, and the time that they all slept. It is coarse. */
    static long ofProcess()
    {
        return SYSTEM.getProcessCpuTime() + asleep;
    }

    /** Notes whether all other threads sleep. One thread is to call this every few milliseconds. */
    static void look()
    {
        boolean isAsleep = !isAwake(lastAwake) && (lastAwake = findAwake()) == null;
        long now = System.nanoTime();
        if (isAsleep && wasAsleep)
            asleep += now - lastLook;
        wasAsleep = isAsleep;
        lastLook = now;
    }

    private static String findAwake()
    {
        String caller = read("/proc/thread-self/stat").split(" ")[0];
        String[] tasks = TASKS.list();
        for (int index = 0; tasks != null && index < tasks.length; index++) {
            if (!tasks[index].equals(caller) && isAwake(tasks[index]))
                return tasks[index];
        }
        return null;
    }

    /** Whether Linux runs a thread, or has it queued for a processor. */
    private static boolean isAwake(String task)
    {
        return task != null && read(TASKS + "/" + task + "/stat").contains(") R ");
    }

    /** The start of a file of /proc; empty if its thread has ended. */
    private static String read(String path)
    {
        byte[] bytes = new byte[64];
        try (FileInputStream file = new FileInputStream(path)) {
            return new String(bytes, 0, Math.max(0, file.read(bytes)), "ISO-8859-1");
        } catch (IOException gone) {
            return "";
        }
    }

    /** How long the calling thread has been queued for a processor; 0 if Linux does not say. */
    private static long queued()
    {
        String[] fields = read("/proc/thread-self/schedstat").split(" ");
        return fields.length > 1 ? Long.parseLong(fields[1]) : 0;
    }

    /** Times the thread that makes it. */
    static final class Stopwatch
    {
        private final Thread thread = Thread.currentThread();
        private final long processAtStart = ofProcess();
        private final long queuedAtStart = queued();
        private final long workAtStart = THREADS.getCurrentThreadCpuTime();
        private final long wallAtStart = System.nanoTime();

        /**
         * The thread's own processor time, plus the time that it was blocked. It may have been
         * blocked on another thread that was itself waiting for a processor. So blocked time counts
         * only up to the time for which the other threads worked, or all threads slept.
         */
        long elapsed()
        {
            long wall = System.nanoTime() - wallAtStart;
            if (thread != Thread.currentThread())
                return Math.min(wall, ofProcess() - processAtStart);
            long work = THREADS.getCurrentThreadCpuTime() - workAtStart;
            long blocked = wall - work - (queued() - queuedAtStart);
            long accountedFor = ofProcess() - processAtStart - work;
            return work + Math.max(0, Math.min(blocked, accountedFor));
        }
    }
}
