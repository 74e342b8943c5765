import java.io.File;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import ordo.run.Order;
import org.junit.experimental.runners.Enclosed;
import org.junit.internal.runners.JUnit38ClassRunner;
import org.junit.runner.RunWith;
import org.junit.runners.Suite;
import org.junit.runners.model.RunnerBuilder;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/**
 * Runs a module's JUnit 3 and 4 tests in the order that `ordo prioritize` wrote:
 * mvn test -Dtest=OrdoSuite -Dordo.order=order.txt
 *
 * JUnit keeps a class's tests together, so a class runs where its first test stands.
 */
@RunWith(OrdoSuite.Runner.class) public class OrdoSuite
{
    public static class Runner extends Suite
    {
        public Runner(Class<?> suite, RunnerBuilder builder) throws Exception
        {
            super(suite, runners(suite, builder));
        }
    }

    private static List<org.junit.runner.Runner> runners(Class<?> suite, RunnerBuilder builder)
        throws Exception
    {
        Order order = new Order(System.getProperty("ordo.order", "order.txt"));
        List<Class<?>> classes = testClasses(suite);
        classes.sort(Comparator.comparingInt(type -> order.rank(type.getName())));
        List<org.junit.runner.Runner> runners = new ArrayList<>();
        for (Class<?> type : classes) {
            org.junit.runner.Runner runner = builder.safeRunnerForClass(type);
            if (runner.getClass() == JUnit38ClassRunner.class) {
                TestSuite methods = new TestSuite(type.asSubclass(TestCase.class));
                order.sortJUnit3(methods, type);
                runner = new JUnit38ClassRunner(methods);
            }
            order.sortJUnit4(runner);
            runners.add(runner);
        }
        return runners;
    }

    /** The classes that Surefire would run without -Dtest, which overrides the POM. */
    private static List<Class<?>> testClasses(Class<?> suite) throws Exception
    {
        List<Document> poms = poms();
        List<String> includes = patterns(poms, "include", "Test*", "*Test", "*Tests", "*TestCase");
        List<String> excludes = patterns(poms, "exclude", "*$*");
        Path root = Paths.get(suite.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted().toArray(Path[] ::new)) {
                String path = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (!path.matches("[^-]*\\.class") || path.startsWith(suite.getName()) ||
                    !selects(includes, path) || selects(excludes, path))
                    continue;
                String name = path.replaceFirst("\\.class$", "").replace('/', '.');
                Class<?> type = Class.forName(name, false, suite.getClassLoader());
                if (!Modifier.isAbstract(type.getModifiers()) && hasTests(type))
                    classes.add(type);
            }
        }
        List<Class<?>> found = new ArrayList<>(classes);
        classes.removeIf(type -> found.contains(type.getDeclaringClass()) && isEnclosed(type));
        return classes;
    }

    /** Whether the class around it runs it. */
    private static boolean isEnclosed(Class<?> type)
    {
        RunWith runner = type.getDeclaringClass().getAnnotation(RunWith.class);
        return runner != null && Enclosed.class.isAssignableFrom(runner.value());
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

    /** The module's POM, then those of its parents that are in the project. */
    private static List<Document> poms() throws Exception
    {
        List<Document> poms = new ArrayList<>();
        for (File pom = new File(System.getProperty("basedir", "."), "pom.xml"); pom.isFile();) {
            Document read = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(pom);
            poms.add(read);
            List<String> parent = texts(read, "/project/parent/relativePath");
            File next = new File(pom.getParentFile(), parent.isEmpty() ? ".." : parent.get(0));
            next = (next.isFile() ? next : new File(next, "pom.xml")).getCanonicalFile();
            if (texts(read, "/project/parent").isEmpty() || next.equals(pom.getCanonicalFile()))
                break;
            pom = next;
        }
        return poms;
    }

    private static List<String> texts(Document pom, String query) throws Exception
    {
        NodeList nodes = (NodeList)XPathFactory.newInstance().newXPath().evaluate(
            query, pom, XPathConstants.NODESET);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < nodes.getLength(); i++)
            texts.add(nodes.item(i).getTextContent().trim());
        return texts;
    }

    /** The nearest list of includes or excludes, as in Maven's inheritance. */
    private static List<String> patterns(List<Document> poms, String kind, String... defaults)
        throws Exception
    {
        String plugin = "/plugins/plugin[artifactId='maven-surefire-plugin']";
        String execution = plugin + "/executions/execution[id='default-test']";
        for (String place : Arrays.asList(execution, plugin, "/pluginManagement" + plugin)) {
            for (Document pom : poms) {
                List<String> found = new ArrayList<>();
                for (String text :
                     texts(pom, "/project/build" + place + "/configuration/" + kind + "s/*"))
                    found.addAll(
                        Arrays.asList(expanded(text, poms).split("\\s*,\\s*(?![^\\[]*])")));
                if (!found.isEmpty())
                    return found;
            }
        }
        return Arrays.asList(defaults);
    }

    private static String expanded(String text, List<Document> poms) throws Exception
    {
        Matcher property = Pattern.compile("\\$\\{([\\w.-]+)}").matcher(text);
        if (!property.find())
            return text;
        String value = System.getProperty(property.group(1));
        for (Document pom : poms) {
            List<String> set = texts(pom, "/project/properties/" + property.group(1));
            value = value == null && !set.isEmpty() ? set.get(0) : value;
        }
        return value == null ? text : expanded(text.replace(property.group(), value), poms);
    }

    private static boolean selects(List<String> patterns, String path)
    {
        boolean asks = false, matches = false;
        for (String pattern : patterns) {
            boolean negated = pattern.startsWith("!");
            boolean found = path.matches(regex(pattern.substring(negated ? 1 : 0)));
            if (negated && found)
                return false;
            asks |= !negated;
            matches |= found;
        }
        return matches || !asks;
    }

    private static String regex(String pattern)
    {
        if (pattern.startsWith("%regex["))
            return pattern.substring("%regex[".length(), pattern.length() - 1);
        String glob = pattern.replaceFirst("\\.(java|class|\\*)$", "").replace('.', '/');
        return "(.*/)?" +
            glob.replaceFirst("/$", "/**")
                .replace("$", "\\$")
                .replace('?', '.')
                .replace("**/", "(.{0,}/)?")
                .replace("**", ".{0,}")
                .replace("*", "[^/]*") +
            "\\.class";
    }
}
