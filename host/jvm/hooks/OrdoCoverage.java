import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.StringJoiner;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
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
    private final String path = System.getProperty("ordo.coverage");
    private PrintWriter table;

    @Override public void testPlanExecutionStarted(TestPlan plan)
    {
        if (path == null)
            return;
        try {
            table = new PrintWriter(path, "UTF-8");
            table.println("test,unit");
        } catch (IOException error) {
            throw new IllegalStateException("cannot write " + path, error);
        }
    }

    @Override public void executionFinished(TestIdentifier test, TestExecutionResult result)
    {
        Object source = test.getSource().orElse(null);
        if (table == null || !test.isTest() || !(source instanceof MethodSource))
            return;
        MethodSource method = (MethodSource)source;
        String name = method.getClassName() + "#" + method.getMethodName();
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
            Path file = CLASSES.resolve(executed.getName() + ".class");
            if (executed.hasHits() && Files.exists(file))
                analyzer.analyzeClass(Files.readAllBytes(file), file.toString());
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
