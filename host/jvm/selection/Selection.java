package ordo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.surefire.api.testset.TestListResolver;

/**
 * `Selection FOLDER`: asks Surefire's own matcher which lines of the file "names", each CLASS or
 * CLASS#METHOD, the files "includes" and "excludes" select. It writes them to "selected".
 */
public final class Selection
{
    public static void main(String[] arguments) throws IOException
    {
        Path folder = Paths.get(arguments[0]);
        TestListResolver patterns =
            new TestListResolver(Files.readAllLines(folder.resolve("includes")),
                                 Files.readAllLines(folder.resolve("excludes")));
        List<String> selected = new ArrayList<>();
        for (String name : Files.readAllLines(folder.resolve("names"))) {
            String[] parts = name.split("#", 2);
            String method = parts.length == 2 ? parts[1] : null;
            if (patterns.shouldRun(TestListResolver.toClassFileName(parts[0]), method))
                selected.add(name);
        }
        Files.write(folder.resolve("selected"), selected);
    }
}
