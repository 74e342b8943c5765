import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/**
 * Runs JUnit 5 tests in the order that `ordo prioritize` wrote to the file named by the system
 * property ordo.order. Name this class in junit.jupiter.testclass.order.default and
 * junit.jupiter.testmethod.order.default.
 *
 * JUnit keeps a class's tests together, so a class runs where its first test stands. Tests that
 * the file lacks run first, since nothing is known about them yet.
 */
public class OrdoOrderer implements ClassOrderer, MethodOrderer
{
    private final Map<String, Integer> ranks = new HashMap<>();

    public OrdoOrderer()
    {
        String path = System.getProperty("ordo.order");
        if (path == null)
            return;
        try {
            int rank = 0;
            for (String line : Files.readAllLines(Paths.get(path)))
                add(line.trim().replaceFirst("[(\\[{].*", ""), rank++);
        } catch (IOException error) {
            throw new UncheckedIOException("cannot read the order in " + path, error);
        }
    }

    /** Ranks a test, its class and the classes around that. */
    private void add(String test, int rank)
    {
        for (int end = 0; end <= test.length(); end++) {
            if (end == test.length() || test.charAt(end) == '#' || test.charAt(end) == '$')
                ranks.putIfAbsent(test.substring(0, end), rank);
        }
    }

    private int rank(String name)
    {
        return ranks.getOrDefault(name, -1);
    }

    @Override public void orderClasses(ClassOrdererContext context)
    {
        context.getClassDescriptors().sort(
            Comparator.comparingInt(type -> rank(type.getTestClass().getName())));
    }

    @Override public void orderMethods(MethodOrdererContext context)
    {
        String prefix = context.getTestClass().getName() + "#";
        context.getMethodDescriptors().sort(
            Comparator.comparingInt(test -> rank(prefix + test.getMethod().getName())));
    }
}
