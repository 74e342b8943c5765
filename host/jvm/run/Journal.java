package ordo.run;

import static ordo.run.Reflection.call;
import static ordo.run.Reflection.callIfPresent;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Writes down what Surefire's listener hears, a line for each event, and the lines that each test
 * ran. Nothing is buffered, since the JVM may be halted at any time.
 */
public final class Journal
{
    private static final String ENDS_OF_TESTS = "test(Succeeded|Failed|Error|AssumptionFailure)";
    /** By a line's number, whether it has run since the last test ended. */
    private static final boolean[] RAN = new boolean[1 << 22];
    private static int lineCount;
    private static OutputStream lines;

    private final OutputStream events = open("results/", "");
    private OutputStream rows;

    Journal() throws IOException
    {
    }

    private static OutputStream open(String folder, String ending) throws IOException
    {
        return new FileOutputStream(Agent.folder.resolve(folder + Agent.ID + ending).toFile());
    }

    /** What the probe on each line calls. */
    public static void ran(int line)
    {
        RAN[line] = true;
    }

    /** Takes a class's lines, each as `path:line`, and returns the number of the first. */
    public static synchronized int number(List<String> names) throws IOException
    {
        if (lineCount + names.size() > RAN.length)
            throw new IOException("the project has more than " + RAN.length + " lines");
        if (lines == null)
            lines = open("coverage/", ".lines");
        lines.write((String.join("\n", names) + "\n").getBytes(StandardCharsets.UTF_8));
        lineCount += names.size();
        return lineCount - names.size();
    }

    /** Takes the name of the listener's method, and its ReportEntry. */
    synchronized void note(String event, Object entry) throws IOException {
        long now = System.nanoTime();
        boolean hasRow = Agent.tracedFolder != null && event.matches(ENDS_OF_TESTS);
        if (hasRow)
            writeRow();
        // Recent versions give a nested class the name of its outer class, and its own name apart.
        Object type = callIfPresent(entry, "getSourceQualifiedName");
        if (type == null)
            type = call(entry, "getSourceName");
        String line = String.join("\t", event, field(type), field(call(entry, "getName")),
                                  Long.toString(now), hasRow ? "row\n" : "\n");
        events.write(line.getBytes(StandardCharsets.UTF_8));
    }

    private static String field(Object text)
    {
        return text == null ? "" : text.toString().replaceAll("[\t\r\n]", " ");
    }

    /** Writes the numbers of the lines that have run since the last row. */
    private void writeRow() throws IOException
    {
        StringBuilder row = new StringBuilder();
        for (int line = 0, count = lineCount; line < count; line++) {
            if (RAN[line])
                row.append(line).append(' ');
            RAN[line] = false;
        }
        if (rows == null)
            rows = open("coverage/", ".rows");
        rows.write(row.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }
}
