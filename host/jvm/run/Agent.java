package ordo.run;

import java.io.File;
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
import java.util.Optional;
import java.util.UUID;

/**
 * The agent that `ordo run` loads into Maven, and from there into the JVMs that Surefire forks. Its
 * argument is the run's folder, or in a fork an answer in that folder. No failure gets out of it.
 */
public final class Agent
{
    static final String ID = UUID.randomUUID().toString();
    static Path folder;
    static String jar;
    /** Where the classes to be measured are; null if none are. */
    public static volatile String measured;

    private static String root;
    private static FileLock claim;
    private static volatile Order order;
    private static Journal journal;

    public static void premain(String argument, Instrumentation instrumentation)
    {
        try {
            Path given = Paths.get(argument);
            boolean isMaven = Files.isDirectory(given);
            folder = isMaven ? given : given.getParent().getParent();
            List<String> places = Files.readAllLines(folder.resolve("places"));
            root = places.get(0);
            jar = places.get(1) + "/agent.jar";
            if (!isMaven)
                follow(given);
            else if (!claimRun())
                return;
            // ASM stays out of the sight of the tests, which may use another version.
            URL[] path = {new File(places.get(1)).toURI().toURL(),
                          new File(places.get(1), "asm.jar").toURI().toURL()};
            ClassLoader apart =
                new URLClassLoader(path, ClassLoader.getSystemClassLoader().getParent());
            Object patches = apart.loadClass("ordo.patches.Patches").getConstructor().newInstance();
            instrumentation.addTransformer((ClassFileTransformer)patches);
        } catch (Throwable failure) {
            warn(failure);
        }
    }

    /** A Maven that the build itself starts inherits the agent, and must be left alone. */
    private static boolean claimRun() throws IOException
    {
        claim = new RandomAccessFile(folder.resolve("claim").toFile(), "rw").getChannel().tryLock();
        return claim != null;
    }

    /** Orders and records the tests that run in this JVM from now on; with null, none. */
    static synchronized void follow(Path answer) throws IOException
    {
        boolean measures = answer != null && Files.readAllLines(answer).contains("coverage=1");
        measured = measures ? root + "/" : null;
        order = answer == null ? null : new Order(answer.toString());
        if (answer != null && journal == null)
            journal = new Journal();
    }

    /** What every patch calls. It returns the value that the patched method is to return. */
    public static Object reached(Object value, String method, Object self, Object argument)
    {
        try {
            if (method.startsWith("scan"))
                return Surefire.arrange(self, value);
            if (order == null)
                return value;
            if (method.startsWith("test"))
                journal.note(method, argument);
            else if (method.equals("<init>"))
                order.sortJUnit3(self, (Class<?>)argument);
            else if (method.equals("discover"))
                order.sortJupiter(value, !isSet(argument, "testmethod"),
                                  !isSet(argument, "testclass"));
            else if (value != null && order.rank(((Class<?>)argument).getName()) >= 0)
                order.sortJUnit4(value);
        } catch (Throwable failure) {
            warn(failure);
        }
        return value;
    }

    /** Whether the project gives Jupiter an orderer of its own. */
    private static boolean isSet(Object request, String level)
    {
        Object settings = Order.call(request, "getConfigurationParameters");
        String key = "junit.jupiter." + level + ".order.default";
        return ((Optional<?>)Order.call(settings, "get", key)).isPresent();
    }

    /** Writes a file of the run's folder, which Ordo sees whole or not at all. */
    static synchronized void write(String name, String text) throws IOException
    {
        Path draft = Files.write(folder.resolve(ID), text.getBytes(StandardCharsets.UTF_8));
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    public static void warn(Throwable failure)
    {
        try {
            write("warnings/" + ID, "some tests are not ordered or recorded: " + failure);
        } catch (Throwable unheard) {
            // A fork's streams belong to Surefire, so there is no other way to tell.
        }
    }
}
