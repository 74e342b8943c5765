package ordo.run;

import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * An order of tests, and how to impose it on each JUnit. It uses reflection so as to compile
 * without any of them. Tests that the order lacks run first, since nothing is known about them.
 */
public final class Order
{
    private static final List<String> DECLARING =
        Arrays.asList("FixMethodOrder", "OrderWith", "TestMethodOrder", "TestClassOrder");

    private final Map<String, Integer> ranks = new HashMap<>();
    private final Map<Class<?>, Boolean> declares = new HashMap<>();

    /** A line ranks a test, its class and the classes around that. */
    public Order(String path) throws IOException
    {
        for (String line : Files.readAllLines(Paths.get(path))) {
            String test = withoutCase(line.trim().replaceFirst("^\uFEFF?(\\$')?", ""));
            for (int end = 0; end <= test.length(); end++) {
                if (end == test.length() || test.charAt(end) == '#' || test.charAt(end) == '$')
                    ranks.putIfAbsent(test.substring(0, end), ranks.size());
            }
        }
    }

    private static String withoutCase(String test)
    {
        return test.replaceFirst("(?s)[(\\[{].*", "");
    }

    public int rank(String name)
    {
        return ranks.getOrDefault(name, -1);
    }

    /** The same for all the methods of a class that declares their order. */
    public int rank(Class<?> type, String method)
    {
        return isFixed(type) || method == null ? -1
                                               : rank(type.getName() + "#" + withoutCase(method));
    }

    private synchronized boolean isFixed(Class<?> type)
    {
        return type == null || declares.computeIfAbsent(type, Order::declaresOrder);
    }

    private static boolean declaresOrder(Class<?> test)
    {
        Set<Class<?>> types = supertypes(test, new LinkedHashSet<>());
        for (List<Class<?>> left = new ArrayList<>(types); !left.isEmpty();) {
            for (Annotation mark : left.remove(0).getAnnotations()) {
                String name = mark.annotationType().getSimpleName();
                if (DECLARING.contains(name) ||
                    name.equals("RunWith") && listsTests((Class<?>)call(mark, "value")))
                    return true;
                if (types.add(mark.annotationType()))
                    left.add(mark.annotationType());
            }
        }
        return test.getEnclosingClass() != null && declaresOrder(test.getEnclosingClass());
    }

    /** A project's own runner that lists the tests may mean their order. */
    private static boolean listsTests(Class<?> runner)
    {
        return supertypes(runner, new LinkedHashSet<>())
            .stream()
            .filter(type -> !type.getName().startsWith("org.junit."))
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .anyMatch(method -> method.getName().matches("computeTestMethods|getChildren"));
    }

    /** Takes a TestSuite that JUnit 3 has just made of a class's methods. */
    public void sortJUnit3(Object suite, Class<?> type) throws ReflectiveOperationException
    {
        Field tests = load("junit.framework.TestSuite", suite).getDeclaredField("fTests");
        tests.setAccessible(true);
        ((List<?>)tests.get(suite))
            .sort(Comparator.comparingInt(test -> rank(type, (String)call(test, "getName"))));
    }

    /** Takes the Runner of a class. The members of a suite keep their places. */
    public void sortJUnit4(Object runner) throws ReflectiveOperationException
    {
        Comparator<Object> byRank = Comparator.comparingInt(
            test
            -> rank((Class<?>)call(test, "getTestClass"), (String)call(test, "getMethodName")));
        Class<?> sorter = load("org.junit.runner.manipulation.Sorter", runner);
        call(sorter.getConstructor(Comparator.class).newInstance(byRank), "apply", runner);
    }

    /** Takes a TestDescriptor, and sorts the methods and the nested classes below it. */
    public void sortJupiter(Object parent, boolean methods, boolean classes)
    {
        List<Object> children = new ArrayList<>((Set<?>)call(parent, "getChildren"));
        Object source = sourceOf(parent);
        if (source != null && isClass(parent) && !isFixed((Class<?>)call(source, "getJavaClass"))) {
            Class<?> type = (Class<?>)call(source, "getJavaClass");
            Map<Object, Integer> places = new HashMap<>();
            for (Object child : children) {
                Object of = sourceOf(child);
                places.put(child, isClass(child)
                                      ? classes ? rank((String)call(of, "getClassName")) : -1
                                  : methods ? rank(type, (String)call(of, "getMethodName"))
                                            : -1);
            }
            // Jupiter runs a class's methods before its nested classes.
            children.sort(Comparator.comparing(Order::isClass).thenComparing(places::get));
            for (Object child : children) {
                call(parent, "removeChild", child);
                call(parent, "addChild", child);
            }
        }
        for (Object child : children)
            sortJupiter(child, methods, classes);
    }

    private static Object sourceOf(Object descriptor)
    {
        return ((Optional<?>)call(descriptor, "getSource")).orElse(null);
    }

    private static boolean isClass(Object descriptor)
    {
        Object source = sourceOf(descriptor);
        return source != null && source.getClass().getSimpleName().equals("ClassSource");
    }

    private static Class<?> load(String name, Object beside) throws ClassNotFoundException
    {
        return Class.forName(name, false, beside.getClass().getClassLoader());
    }

    private static Set<Class<?>> supertypes(Class<?> type, Set<Class<?>> found)
    {
        if (type != null && found.add(type)) {
            for (Class<?> implemented : type.getInterfaces())
                supertypes(implemented, found);
            supertypes(type.getSuperclass(), found);
        }
        return found;
    }

    /** Calls a method through the first type that the module system lets it reach. */
    public static Object call(Object target, String name, Object... arguments)
    {
        for (Class<?> type : supertypes(target.getClass(), new LinkedHashSet<>())) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(name) ||
                    method.getParameterCount() != arguments.length)
                    continue;
                try {
                    method.setAccessible(true);
                    return method.invoke(target, arguments);
                } catch (ReflectiveOperationException failure) {
                    throw new IllegalStateException("cannot call " + name, failure);
                } catch (RuntimeException closed) {
                    continue;
                }
            }
        }
        throw new UnsupportedOperationException(target.getClass() + " lacks " + name);
    }
}
