import java.io.File;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Sorter;
import org.junit.runners.Suite;
import org.junit.runners.model.RunnerBuilder;

/**
 * Runs a module's JUnit 4 tests in the order that `ordo prioritize` wrote:
 * mvn test -Dtest=OrdoSuite -Dordo.order=order.txt
 *
 * JUnit keeps a class's tests together, so a class runs where its first test stands. Tests that
 * the file lacks run first, since nothing is known about them yet.
 */
@RunWith(OrdoSuite.Runner.class) public class OrdoSuite
{
    /** The classes that Surefire runs by default. */
    private static final String TEST_FILE = "(Test[^$]*|[^$]*(Test|Tests|TestCase))\\.class";

    public static class Runner extends Suite
    {
        public Runner(Class<?> suite, RunnerBuilder builder) throws Exception
        {
            super(builder, suite, testClasses(suite));
            Map<String, Integer> ranks = new HashMap<>();
            String path = System.getProperty("ordo.order", "order.txt");
            for (String line : Files.readAllLines(Paths.get(path))) {
                String test = line.trim().replaceFirst("[(\\[{].*", "");
                ranks.putIfAbsent(test.replaceFirst("#.*", ""), ranks.size());
                ranks.putIfAbsent(test, ranks.size());
            }
            sort(new Sorter(Comparator.comparingInt(test -> ranks.getOrDefault(name(test), -1))));
        }
    }

    private static String name(Description test)
    {
        String method = test.getMethodName();
        return test.getClassName() + (method == null ? "" : "#" + method.replaceFirst("\\[.*", ""));
    }

    private static Class<?>[] testClasses(Class<?> suite) throws Exception
    {
        Path root = Paths.get(suite.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted().toArray(Path[] ::new)) {
                if (!file.getFileName().toString().matches(TEST_FILE))
                    continue;
                String name = root.relativize(file).toString().replace(File.separatorChar, '.');
                Class<?> type = Class.forName(name.replaceFirst("\\.class$", ""), false,
                                              suite.getClassLoader());
                if (!Modifier.isAbstract(type.getModifiers()) && hasTests(type))
                    classes.add(type);
            }
        }
        return classes.toArray(new Class<?>[ 0 ]);
    }

    private static boolean hasTests(Class<?> type)
    {
        return type.isAnnotationPresent(RunWith.class) ||
            junit.framework.Test.class.isAssignableFrom(type) ||
            Stream.of(type.getMethods())
                .anyMatch(method
                          -> method.isAnnotationPresent(org.junit.Test.class) ||
                                 method.getName().equals("suite"));
    }
}
