package ordo.run;

import static ordo.run.Order.call;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * In Maven's JVM: orders the classes that Surefire has found, and passes the agent to its forks.
 */
final class Surefire
{
    private static final long LONGEST_WAIT_MS = 300_000, PAUSE_MS = 2;
    private static int asked;

    /** Takes the plugin and its DefaultScanResult, and returns the one to use. */
    static synchronized Object arrange(Object mojo, Object scan) throws Exception
    {
        List<String> classes = new ArrayList<>();
        for (int i = 0; i < (Integer)call(scan, "size"); i++)
            classes.add((String)call(scan, "getClassName", i));
        if (classes.isEmpty())
            return scan;
        boolean forks = (Boolean)call(mojo, "isForking");
        Object module = call(mojo, "getProject");
        Path answer = ask(String.join(
            "\n", call(module, "getArtifactId").toString(), "" + call(mojo, "getRunOrder"),
            "" + optional(mojo, "getEffectiveForkCount"),
            "" + optional(mojo, "getRerunFailingTestsCount"),
            call(mojo, "getTestClassesDirectory").toString(),
            String.join(":", strings(call(module, "getTestClasspathElements"))),
            String.join("\n", classes), ""));
        if (!Files.readAllLines(answer).contains("ordered=1"))
            return scan;

        Order order = new Order(answer.toString());
        if (classes.removeIf(name -> order.rank(name) < 0)) {
            // What a shard or a budget leaves out is not missing.
            call(mojo, "setFailIfNoTests", false);
            call(mojo, "setFailIfNoSpecifiedTests", false);
        }
        classes.sort(Comparator.comparingInt(order::rank));
        Agent.follow(forks ? null : answer);
        if (forks) {
            // Last, so that the project's JaCoCo sees each class as it is on disk.
            Object own = call(mojo, "getArgLine");
            call(mojo, "setArgLine",
                 (own == null ? "" : own + " ") + "\"-javaagent:" + Agent.jar + "=" + answer +
                     "\"");
        }
        return scan.getClass().getConstructor(List.class).newInstance(classes);
    }

    @SuppressWarnings("unchecked") private static List<String> strings(Object list)
    {
        return (List<String>)list;
    }

    private static Object optional(Object mojo, String getter)
    {
        try {
            return call(mojo, getter);
        } catch (UnsupportedOperationException tooOld) {
            return null;
        }
    }

    private static Path ask(String question) throws Exception
    {
        String name = String.format("%s-%06d", Agent.ID, ++asked);
        Agent.write("questions/" + name, question);
        Path answer = Agent.folder.resolve("answers/" + name);
        // Ordo removes a question that it cannot answer.
        for (long waited = 0; waited < LONGEST_WAIT_MS && !Files.exists(answer) &&
                              Files.exists(Agent.folder.resolve("questions/" + name));
             waited += PAUSE_MS)
            Thread.sleep(PAUSE_MS);
        return answer;
    }
}
