package ordo.run;

import static ordo.run.Reflection.call;
import static ordo.run.Reflection.callIfPresent;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * In Maven's JVM: orders the classes that Surefire or Failsafe has found, and passes the agent on
 * to its forks. Surefire first scans for classes, and then chooses the providers that run them.
 */
final class Surefire
{
    /** Thrown through Surefire to fail the build. */
    static final class Abort extends RuntimeException
    {
        Abort()
        {
            super("Ordo stopped the build before these tests; its own message says why");
        }
    }

    private static final long LONGEST_WAIT_MS = 300_000, PAUSE_MS = 2;
    /** The list that backs this thread's scan. Changing it changes what Surefire runs. */
    private static final ThreadLocal<List<String>> CLASSES = new ThreadLocal<>();
    private static int questionCount;

    /** Takes the plugin and its DefaultScanResult, and returns an equal one that can be changed. */
    static Object afterScan(Object mojo, Object scan) throws Exception
    {
        if (Agent.onlyReachesTests()) {
            // The user's reports stay those of the last real run.
            File reports = Agent.folder.resolve("reports").toFile();
            call(mojo, "setReportsDirectory", reports);
            callIfPresent(mojo, "setSummaryFile", new File(reports, "summary.xml"));
        }
        List<String> classes = new ArrayList<>();
        int count = (Integer)call(scan, "size");
        for (int i = 0; i < count; i++)
            classes.add((String)call(scan, "getClassName", i));
        CLASSES.set(classes);
        return scan.getClass().getConstructor(List.class).newInstance(classes);
    }

    /** Asks Ordo for a plan and follows it. Returns the providers that are to run. */
    static synchronized List<?> afterProviders(Object mojo, List<?> providers) throws Exception
    {
        List<String> classes = CLASSES.get();
        Path answerFile = ask(Question.about(mojo, providers, classes));
        Fields answer = Fields.read(answerFile);
        if (answer.has("abort"))
            throw new Abort();
        if (Agent.isPreview())
            return runNothing(mojo, providers);
        if (!answer.has("planned"))
            return providers;

        if (answer.has("leaves_out") && !answer.has("class"))
            return runNothing(mojo, providers);
        if (answer.has("leaves_out"))
            allowNoTests(mojo);
        classes.clear();
        classes.addAll(answer.all("class"));

        boolean forks = (Boolean)call(mojo, "isForking");
        Agent.follow(forks ? null : answer);
        if (forks)
            addAgentToForks(mojo, answerFile);
        return providers;
    }

    private static List<?> runNothing(Object mojo, List<?> providers)
    {
        allowNoTests(mojo);
        CLASSES.get().clear();
        // Surefire 2.12 fails unless some provider has run, if only with no classes.
        String version = call(Goals.CURRENT.get(), "getVersion").toString();
        return version.startsWith("2.12.") ? providers : Collections.emptyList();
    }

    /** What a shard or a budget leaves out is not missing. */
    private static void allowNoTests(Object mojo)
    {
        call(mojo, "setFailIfNoTests", false);
        call(mojo, "setFailIfNoSpecifiedTests", false);
    }

    /** The agent comes last, so that the project's JaCoCo sees each class as it is on disk. */
    private static void addAgentToForks(Object mojo, Path answerFile)
    {
        Object own = call(mojo, "getArgLine");
        String agent = "\"-javaagent:" + Agent.jar() + "=" + answerFile + "\"";
        call(mojo, "setArgLine", own == null ? agent : own + " " + agent);
    }

    private static Path ask(Fields question) throws Exception
    {
        String name = String.format("%s-%06d", Agent.ID, ++questionCount);
        Agent.write("questions/" + name, question.toString());
        Path asked = Agent.folder.resolve("questions/" + name);
        Path answer = Agent.folder.resolve("answers/" + name);
        // Ordo removes a question that it cannot answer.
        long waited = 0;
        while (!Files.exists(answer) && Files.exists(asked) && waited < LONGEST_WAIT_MS) {
            Thread.sleep(PAUSE_MS);
            waited += PAUSE_MS;
        }
        return answer;
    }
}
