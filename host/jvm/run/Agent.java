package ordo.run;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;

/**
 * The agent that `ordo run` loads into Maven, and from there into the JVMs that Surefire forks. Its
 * argument is the session's folder or, in a fork, one of Ordo's answers in that folder. The methods
 * that Patches changes call the public methods here.
 *
 * The agent and Ordo talk through files in the session's folder. Before Surefire runs a module's
 * tests, the agent writes a Question and waits for the answer, which gives the order. A preview
 * only lists the tests, and a recheck runs a few of them again.
 */
public final class Agent
{
    static final String ID = UUID.randomUUID().toString();
    static Path folder;
    /** The classes below this folder are traced. It is null when none are. */
    public static volatile String tracedFolder;

    private static Fields session;
    private static boolean isMaven;
    /** Kept in a field, so that the lock lasts as long as the JVM. */
    private static FileLock claim;
    private static volatile JUnitSorter sorter;
    private static volatile boolean isRecording;
    private static Journal journal;

    public static void premain(String argument, Instrumentation instrumentation)
    {
        try {
            Path given = Paths.get(argument);
            isMaven = Files.isDirectory(given);
            folder = isMaven ? given : given.getParent().getParent();
            session = Fields.read(folder.resolve("session"));
            if (isMaven && !claimSession())
                return;
            ClassLoader patches = loaderOfPatches();
            if (!isMaven)
                startFork(given, patches, instrumentation);
            instrumentation.addTransformer(
                (ClassFileTransformer)patches.loadClass("ordo.patches.Patches")
                    .getConstructor()
                    .newInstance());
        } catch (Throwable failure) {
            warn(failure);
        }
    }

    /** A Maven that the build itself starts inherits the agent, and must be left alone. */
    private static boolean claimSession() throws IOException
    {
        claim = new RandomAccessFile(folder.resolve("claim").toFile(), "rw").getChannel().tryLock();
        return claim != null;
    }

    /** ASM gets a class loader of its own, since the tests may use another version of it. */
    private static ClassLoader loaderOfPatches() throws IOException
    {
        Path built = folder.resolve("agent");
        URL[] path = {built.toUri().toURL(), built.resolve("asm.jar").toUri().toURL()};
        return new URLClassLoader(path, ClassLoader.getSystemClassLoader().getParent());
    }

    private static void startFork(Path answerFile, ClassLoader patches,
                                  Instrumentation instrumentation) throws Exception
    {
        Fields answer = Fields.read(answerFile);
        follow(answer);
        if (answer.has("watches")) {
            Inputs.start(answerFile.getFileName().toString());
            patches.loadClass("ordo.patches.JdkPatches")
                .getConstructor(Instrumentation.class)
                .newInstance(instrumentation);
        }
    }

    static Path jar()
    {
        return folder.resolve("agent/agent.jar");
    }

    static boolean isPreview()
    {
        return session.get("purpose").equals("preview");
    }

    /** Whether the build must skip every goal that is not needed to compile and test. */
    static boolean onlyReachesTests()
    {
        return isPreview() || session.get("purpose").equals("recheck");
    }

    /** From now on, orders and records this JVM's tests as the answer says. With null it stops. */
    static synchronized void follow(Fields answer) throws IOException
    {
        boolean hasAnswer = answer != null;
        if (hasAnswer && journal == null)
            journal = new Journal();
        isRecording = hasAnswer;
        tracedFolder = hasAnswer && answer.has("traces") ? session.get("root") + "/" : null;
        boolean sorts = hasAnswer && answer.has("test");
        sorter = sorts ? new JUnitSorter(new Order(answer.all("test"))) : null;
    }

    /** Called before Maven runs a goal. True means that the goal does not run. */
    public static boolean skips(Object execution)
    {
        try {
            return isMaven && Goals.skips(execution);
        } catch (Throwable failure) {
            warn(failure);
            return false;
        }
    }

    /** Called as a patched method returns. The result is what that method then returns. */
    public static Object returning(Object value, String method, Object self, Object argument)
    {
        try {
            if (method.startsWith("scan"))
                return isMaven ? Surefire.afterScan(self, value) : value;
            if (method.equals("createProviders"))
                return isMaven ? Surefire.afterProviders(self, (List<?>)value) : value;
            if (method.startsWith("test") && isRecording)
                journal.note(method, argument);
            else if (method.equals("<init>") && sorter != null)
                sorter.sortJUnit3(self, (Class<?>)argument);
            else if (method.equals("safeRunnerForClass") && sorter != null)
                sorter.sortJUnit4(value, (Class<?>)argument);
            else if (method.equals("discover") && sorter != null)
                sorter.sortJupiter(value, argument);
        } catch (Surefire.Abort abort) {
            // This one is meant to fail the build.
            throw abort;
        } catch (Throwable failure) {
            warn(failure);
        }
        return value;
    }

    /** Writes a file in the session's folder, which Ordo sees whole or not at all. */
    static synchronized void write(String name, String text) throws IOException
    {
        Path draft = Files.write(folder.resolve(ID), text.getBytes(StandardCharsets.UTF_8));
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * Tells Ordo of the agent's own trouble. A build that the user asked for goes on. One that
     * must only reach the tests stops, since nothing now keeps it from publishing.
     */
    public static void warn(Throwable failure)
    {
        while (failure.getCause() != null)
            failure = failure.getCause();
        try {
            write("warnings/" + ID, "some tests are not ordered or recorded: " + failure);
        } catch (Throwable unheard) {
            // A fork's streams belong to Surefire, so there is no other way to tell.
        }
        if (isMaven && session != null && onlyReachesTests()) {
            System.err.println("Ordo's agent cannot control this build: " + failure);
            Runtime.getRuntime().halt(1);
        }
    }
}
