package ordo;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The JUnit Platform with one engine: Jupiter's, for JUnit 5 and 6, or TestNG's. It is given a
 * class at a time, since one that cannot load would end discovery of them all.
 */
final class Platform
{
    private static final TestEngine ENGINE = engine(System.getProperty("ordo.engine"));
    private static final Launcher LAUNCHER =
        LauncherFactory.create(LauncherConfig.builder()
                                   .enableTestEngineAutoRegistration(false)
                                   .enableTestExecutionListenerAutoRegistration(false)
                                   .addTestEngines(ENGINE)
                                   .build());

    private static TestEngine engine(String name)
    {
        try {
            return (TestEngine)Class.forName(name).getConstructor().newInstance();
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** Asks the engine, since the launcher hides the methods of a class template until it runs. */
    static void discover(Class<?> owner, Journal journal)
    {
        TestDescriptor root = ENGINE.discover(
            request(Collections.singletonList(DiscoverySelectors.selectClass(owner))),
            UniqueId.forEngine(ENGINE.getId()));
        for (TestDescriptor node : root.getDescendants()) {
            String name = nameOf(TestIdentifier.from(node));
            String groups = node.getTags().stream().map(TestTag::getName).collect(joining(" "));
            if (name != null)
                journal.write("found", name, node.getUniqueId().toString(), groups);
        }
    }

    static void run(List<String> addresses, Journal journal)
    {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (String address : addresses)
            selectors.add(DiscoverySelectors.selectUniqueId(address));
        LAUNCHER.execute(request(selectors), new Listener(journal));
    }

    private static LauncherDiscoveryRequest request(List<? extends DiscoverySelector> selectors)
    {
        return LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build();
    }

    private static String nameOf(TestIdentifier node)
    {
        Object source = node.getSource().orElse(null);
        if (!(source instanceof MethodSource))
            return null;
        MethodSource method = (MethodSource)source;
        return method.getClassName() + "#" + method.getMethodName();
    }

    private static final class Listener implements TestExecutionListener
    {
        private final Journal journal;
        /** The test method under way. Its invocations are nodes below it. */
        private TestIdentifier method;

        Listener(Journal journal)
        {
            this.journal = journal;
        }

        private boolean isInMethod(TestIdentifier node)
        {
            return method != null &&
                (node.getUniqueId() + "/").startsWith(method.getUniqueId() + "/");
        }

        @Override public void executionStarted(TestIdentifier node)
        {
            // JUnit 5 cannot be asked to stop, and this is the one error that it lets through.
            if (journal.stopping)
                throw new OutOfMemoryError("the trial is over");
            journal.events++;
            if (nameOf(node) != null && !isInMethod(node)) {
                // TestNG's engine finishes a method that has data only when its class is over.
                journal.end();
                method = node;
                journal.start(nameOf(node));
            }
        }

        @Override public void executionFinished(TestIdentifier node, TestExecutionResult result)
        {
            if (result.getStatus() == TestExecutionResult.Status.FAILED)
                journal.fail(result.getThrowable().orElseGet(AssertionError::new));
            if (!node.equals(method))
                return;
            if (result.getStatus() == TestExecutionResult.Status.ABORTED)
                journal.skip();
            journal.end();
            method = null;
        }
    }
}
