package ordo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.surefire.api.testset.TestListResolver;
import org.junit.platform.engine.TestTag;
import org.junit.platform.launcher.tagexpression.TagExpression;

/**
 * `Selection FOLDER`: asks Surefire's and JUnit's own matchers which lines of the file "names" the
 * files "includes", "excludes" and "groups" select, and writes them to "selected". A line is CLASS,
 * or CLASS#METHOD, a tab and the test's groups. "groups" is a tag expression.
 */
public final class Selection
{
    public static void main(String[] arguments) throws IOException
    {
        Path folder = Paths.get(arguments[0]);
        TestListResolver patterns =
            new TestListResolver(Files.readAllLines(folder.resolve("includes")),
                                 Files.readAllLines(folder.resolve("excludes")));
        String expression = Files.readString(folder.resolve("groups"));
        TagExpression groups =
            TagExpression.parseFrom(expression)
                .tagExpressionOrThrow(problem
                                      -> new IllegalArgumentException("the POM's groups, " +
                                                                      expression + ": " + problem));
        List<String> selected = new ArrayList<>();
        for (String name : Files.readAllLines(folder.resolve("names"))) {
            String[] parts = name.split("[#\t]", 3);
            boolean isClass = parts.length == 1;
            String file = TestListResolver.toClassFileName(parts[0]);
            if (patterns.shouldRun(file, isClass ? null : parts[1]) &&
                (isClass || groups.evaluate(tags(parts[2]))))
                selected.add(name);
        }
        Files.write(folder.resolve("selected"), selected);
    }

    private static List<TestTag> tags(String words)
    {
        return Arrays.stream(words.split(" "))
            .filter(TestTag::isValid)
            .map(TestTag::create)
            .collect(Collectors.toList());
    }
}
