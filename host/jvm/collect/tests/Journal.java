package ordo;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;

/**
 * Records events a line at a time and unbuffered, so that a JVM that dies shows where. Coverage is
 * large, so it has a file of its own: a row of unit numbers for each set-up and each test.
 */
final class Journal
{
    private static final int MOST_LINES_IN_A_ROW = 30;
    private static final int LONGEST_LINE = 500;
    private static final int CANNOT_RECORD = 74;

    private final PrintStream errors = System.err;
    private final OutputStream file;
    private final OutputStream coverage;
    private int coverageRows = Integer.getInteger("ordo.rows", 0);

    /** Counts events. The watchdog takes a count that stands still for a hang. */
    volatile long events;
    /** Set once the rest of the trial is not wanted. */
    volatile boolean stopping;

    private String mode;
    private boolean settingUp;
    private String test;
    private String verdict;
    private String trace;
    private Clock.Stopwatch stopwatch;

    /** `coveragePath` is null if no coverage is wanted. Rows are added to what it holds. */
    Journal(String path, String coveragePath) throws IOException
    {
        file = new FileOutputStream(path);
        coverage = coveragePath == null ? null : new FileOutputStream(coveragePath, true);
    }

    void write(String... fields)
    {
        events++;
        writeLine(file, String.join("\t", fields));
    }

    private void writeLine(OutputStream output, String line)
    {
        try {
            output.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            errors.println(failure.getMessage());
            Runtime.getRuntime().halt(CANNOT_RECORD);
        }
    }

    /** Writes what has run since the last call, and gives the number of its row, if any. */
    private String recordCoverage()
    {
        if (coverage == null)
            return "";
        writeLine(coverage, Hits.drain());
        return Integer.toString(++coverageRows);
    }

    /** A mutant's trial needs only verdicts. */
    private boolean wantsDetails()
    {
        return !mode.equals("kill") && !mode.equals("first");
    }

    private void startStopwatch()
    {
        stopwatch = wantsDetails() ? new Clock.Stopwatch() : null;
    }

    private String nanoseconds()
    {
        return Long.toString(stopwatch == null ? 0 : stopwatch.elapsed());
    }

    void beginTrial(String mode)
    {
        this.mode = mode;
        stopping = false;
        write("trial");
    }

    void beginClass(String owner)
    {
        settingUp = true;
        test = null;
        write("class", owner);
        // What the class before it ran after its last test belongs to no test.
        if (coverage != null)
            Hits.drain();
        startStopwatch();
    }

    void start(String name)
    {
        if (stopping)
            return;
        if (settingUp)
            write("setup", nanoseconds(), recordCoverage());
        write("start", name);
        settingUp = false;
        test = name;
        verdict = "pass";
        trace = "";
        startStopwatch();
    }

    void skip()
    {
        if ("pass".equals(verdict))
            verdict = "skip";
    }

    /** Fails the running test, or else all that the class has yet to run. */
    void fail(Throwable failure)
    {
        if (stopping)
            return;
        String text = wantsDetails() ? describe(failure) : "";
        if (test == null) {
            write("problem", text);
        } else if (!verdict.equals("fail")) {
            verdict = "fail";
            trace = text;
        }
    }

    void end()
    {
        if (stopping || test == null)
            return;
        write("end", verdict, nanoseconds(), trace, recordCoverage());
        test = null;
        if (mode.equals("first") && verdict.equals("fail"))
            stopping = true;
    }

    /**
     * The stack trace without the frames of JUnit, reflection and Ordo. It must fit on one line of
     * the journal, so the control character "unit separator" stands for each line break.
     */
    private static String describe(Throwable failure)
    {
        StringWriter whole = new StringWriter();
        failure.printStackTrace(new PrintWriter(whole));
        StringBuilder kept = new StringBuilder();
        int inARow = 0;
        for (String line : whole.toString().split("\\R")) {
            if (line.matches("\\s*at (\\S*/)?(ordo|org.junit|junit|\\S*\\.reflect)\\..*"))
                continue;
            inARow = line.startsWith("Caused by: ") ? 0 : inARow + 1;
            if (inARow > MOST_LINES_IN_A_ROW)
                continue;
            String shortened = line.substring(0, Math.min(line.length(), LONGEST_LINE));
            kept.append(shortened.replaceAll("\\p{Cntrl}", " ")).append('\037');
        }
        return kept.toString();
    }
}
