import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.internal.InputStreams;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.objectweb.asm.Type;

/**
 * Records which lines each test runs, as a test,unit table in the file named by the system
 * property ordo.coverage. It needs JaCoCo's agent, and tests that run one at a time in one JVM.
 */
public class OrdoCoverage implements TestExecutionListener
{
    private static final Path CLASSES =
        Paths.get(System.getProperty("ordo.classes", "target/classes"));
    private static final String SIBLING = ".*/target/(classes|[^/]*(?<!-tests)\\.jar!)/.*";
    /** Surefire starts a new plan, with a new listener, each time that it reruns the failures. */
    private static boolean hasStarted;

    private final String path = System.getProperty("ordo.coverage");
    private final Map<String, byte[]> classFiles = new HashMap<>();
    private TestPlan plan;
    private PrintWriter table;

    @Override public void testPlanExecutionStarted(TestPlan plan)
    {
        if (path == null)
            return;
        this.plan = plan;
        try {
            table = new PrintWriter(
                new OutputStreamWriter(new FileOutputStream(path, hasStarted), "UTF-8"));
            if (!hasStarted)
                table.println("test,unit");
            hasStarted = true;
        } catch (IOException error) {
            throw new IllegalStateException("cannot write " + path, error);
        }
    }

    private static String nameOf(TestIdentifier test)
    {
        Object source = test.getSource().orElse(null);
        if (!(source instanceof MethodSource))
            return null;
        return ((MethodSource)source).getClassName() + "#" + ((MethodSource)source).getMethodName();
    }

    /** Without a row, a disabled test would pass for a new one. */
    @Override public void executionSkipped(TestIdentifier test, String reason)
    {
        if (table == null)
            return;
        if (nameOf(test) != null)
            row(nameOf(test), "");
        for (TestIdentifier child : plan.getChildren(test))
            executionSkipped(child, reason);
    }

    @Override public void executionFinished(TestIdentifier test, TestExecutionResult result)
    {
        String name = nameOf(test);
        if (table == null || !test.isTest() || name == null)
            return;
        try {
            row(name, "");
            recordSinceLastTest(name);
        } catch (IOException | ReflectiveOperationException error) {
            throw new IllegalStateException("cannot get coverage from JaCoCo's agent", error);
        }
    }

    @Override public void testPlanExecutionFinished(TestPlan plan)
    {
        if (table != null)
            table.close();
    }

    private void recordSinceLastTest(String test) throws IOException, ReflectiveOperationException
    {
        Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
        Object data =
            agent.getClass().getMethod("getExecutionData", boolean.class).invoke(agent, true);
        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new ByteArrayInputStream((byte[])data));
        Analyzer analyzer =
            new Analyzer(loader.getExecutionDataStore(), type -> record(test, type));
        for (ExecutionData executed : loader.getExecutionDataStore().getContents()) {
            String name = executed.getName() + ".class";
            if (executed.hasHits() && !classFiles.containsKey(name))
                classFiles.put(name, mainClass(name));
            if (executed.hasHits() && classFiles.get(name) != null)
                analyzer.analyzeClass(classFiles.get(name), name);
        }
    }

    /** A class of this module or of a sibling; null for one of a test or a library. */
    private static byte[] mainClass(String name) throws IOException
    {
        if (Files.exists(CLASSES.resolve(name)))
            return Files.readAllBytes(CLASSES.resolve(name));
        URL place = OrdoCoverage.class.getClassLoader().getResource(name);
        if (place == null || !place.getPath().matches(SIBLING))
            return null;
        try (InputStream file = place.openStream()) {
            return InputStreams.readFully(file);
        }
    }

    private void record(String test, IClassCoverage type)
    {
        for (IMethodCoverage method : type.getMethods()) {
            String name = type.getName().replace('/', '.') + "#" + method.getName();
            StringJoiner signature = new StringJoiner(",", name + "(", ")");
            for (Type parameter : Type.getArgumentTypes(method.getDesc()))
                signature.add(parameter.getClassName());
            for (int line = method.getFirstLine(); line <= method.getLastLine(); line++) {
                if (method.getLine(line).getInstructionCounter().getCoveredCount() > 0)
                    row(test, signature + ":" + line);
            }
        }
    }

    private void row(String test, String unit)
    {
        table.println('"' + test.replace("\"", "\"\"") + "\",\"" + unit + '"');
    }
}
