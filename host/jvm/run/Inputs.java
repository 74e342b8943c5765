package ordo.run;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * For `--affected`: writes down what a fork reads from outside, and which of the project's classes
 * asked for it. Each line has four fields: a kind such as "file", a value such as its path, the
 * word "shared" if any test may rely on it, and those classes. The kind "unseen" stands for an
 * input that cannot be followed, such as a connection.
 *
 * The JDK calls this while it loads classes, so it uses no lambda, whose first call loads more.
 */
public final class Inputs
{
    /** The parts of the JDK that pass on what they read, and keep none of it for a later caller. */
    private static final Pattern FORGETFUL = Pattern.compile(
        "(java\\.(io|lang|net|nio|util\\.(concurrent|jar|stream|zip))|sun\\.(net|nio|misc|reflect)|"
        + "jdk\\.internal|ordo\\.(run|patches)|sun\\.instrument)\\..*|"
        + "java\\.util\\.(?!ResourceBundle)[A-Z].*|java\\.security\\.(Access|SecureClassL).*");
    /** Processes that these start are no input: Surefire watches Maven, and Mockito attaches. */
    private static final Pattern TOOLS =
        Pattern.compile("(org\\.apache\\.maven\\.surefire|net\\.bytebuddy\\.agent)\\..*");
    private static final Pattern CLASS_LOADING = Pattern.compile("(find|define|load)Class.*");

    private static final Set<String> PROJECT_CLASSES = ConcurrentHashMap.newKeySet();
    private static final Set<String> WRITTEN = ConcurrentHashMap.newKeySet();
    /** Set while a use is being noted, so that the files which that reads are not noted in turn. */
    private static final ThreadLocal<Boolean> IS_BUSY = new ThreadLocal<>();
    private static volatile OutputStream output;

    static void start(String question) throws IOException
    {
        output = new FileOutputStream(Agent.folder.resolve("inputs/" + Agent.ID).toFile());
        write("question\t" + question + "\t\t");
        write("temporary\t" + new File(System.getProperty("java.io.tmpdir")) + "\t\t");
        write("jdk\t" + System.getProperty("java.home") + "\t\t");
        // This also loads all that `used` needs, before the JDK starts to call it.
        used("variable", "JAVA_TOOL_OPTIONS");
    }

    /** Notes a class that is loaded from a folder, which makes it one of the project's. */
    public static void loaded(String internalName, String folder) throws IOException
    {
        if (output == null)
            return;
        write("class folder\t" + folder + "\t\t");
        used("class", internalName);
        PROJECT_CLASSES.add(internalName.replace('/', '.'));
    }

    /** Notes the numbers that the journal has given to a class's lines. */
    public static void numbered(String internalName, int first, int count) throws IOException
    {
        if (output != null)
            write("lines\t" + first + " " + count + " " + internalName + "\t\t");
    }

    /** What the JDK's patched methods call. */
    public static void used(String kind, Object value)
    {
        if (value == null || IS_BUSY.get() != null)
            return;
        IS_BUSY.set(true);
        try {
            note(kind, textOf(value), new Throwable().getStackTrace());
        } catch (Throwable failure) {
            Agent.warn(failure);
        } finally {
            IS_BUSY.remove();
        }
    }

    private static String textOf(Object value)
    {
        if (value instanceof File)
            return new File(((File)value).getPath()).getAbsolutePath();
        if (value instanceof Path)
            return ((Path)value).toAbsolutePath().toString();
        return value.toString();
    }

    /**
     * Any of the project's classes on the stack may keep what was read, so all of them are noted.
     * A library that reads for the project may keep it too, and give it to later callers that are
     * never seen here. The input is then shared.
     */
    private static void note(String kind, String value, StackTraceElement[] stack)
        throws IOException
    {
        Set<String> callers = new TreeSet<>();
        String firstLibrary = null;
        boolean isShared = false, isClassLoading = false;
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (PROJECT_CLASSES.contains(type)) {
                callers.add(type.replace('.', '/'));
            } else if (callers.isEmpty() && firstLibrary == null) {
                isClassLoading |= CLASS_LOADING.matcher(frame.getMethodName()).matches();
                isShared |= frame.getMethodName().equals("<clinit>");
                if (!FORGETFUL.matcher(type).matches())
                    firstLibrary = type;
            }
        }
        // The class itself is noted once it has been read.
        if (isClassLoading && value.endsWith(".class"))
            return;
        if (kind.equals("unseen") && firstLibrary != null && TOOLS.matcher(firstLibrary).matches())
            return;
        isShared |= firstLibrary != null || callers.isEmpty();
        if (value.contains("\t") || value.contains("\n"))
            write("unseen\tit reads a name with a tab or a line break\tshared\t");
        else
            write(String.join("\t", kind, value, isShared ? "shared" : "",
                              String.join(" ", callers)));
    }

    private static void write(String line) throws IOException
    {
        if (!WRITTEN.add(line))
            return;
        synchronized (Inputs.class) {
            output.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
