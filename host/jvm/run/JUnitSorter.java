package ordo.run;

import static ordo.run.Reflection.call;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Sorts the tests inside a class, in the way that each generation of JUnit allows. */
final class JUnitSorter
{
    private final Order order;

    JUnitSorter(Order order)
    {
        this.order = order;
    }

    /** Takes a TestSuite that JUnit 3 has just made of a class's methods. */
    void sortJUnit3(Object suite, Class<?> type) throws ReflectiveOperationException
    {
        Field tests = load("junit.framework.TestSuite", suite).getDeclaredField("fTests");
        tests.setAccessible(true);
        Comparator<Object> byRank = Comparator.comparingInt(
            test -> order.rankOfMethod(type, (String)call(test, "getName")));
        ((List<?>)tests.get(suite)).sort(byRank);
    }

    /** Takes the Runner of a class. The members of a suite keep their places. */
    void sortJUnit4(Object runner, Class<?> type) throws ReflectiveOperationException
    {
        if (runner == null || order.rankOfClass(type.getName()) == Order.UNRANKED)
            return;
        Comparator<Object> byRank = Comparator.comparingInt(this::rankOfDescription);
        Class<?> sorter = load("org.junit.runner.manipulation.Sorter", runner);
        call(sorter.getConstructor(Comparator.class).newInstance(byRank), "apply", runner);
    }

    private int rankOfDescription(Object test)
    {
        return order.rankOfMethod((Class<?>)call(test, "getTestClass"),
                                  (String)call(test, "getMethodName"));
    }

    /** Takes the TestDescriptor that Jupiter has discovered, and the request that it answers. */
    void sortJupiter(Object engine, Object request)
    {
        sortBelow(engine, !hasOrderer(request, "testmethod"), !hasOrderer(request, "testclass"));
    }

    /** Whether the project gives Jupiter a default orderer of its own. */
    private static boolean hasOrderer(Object request, String level)
    {
        Object settings = call(request, "getConfigurationParameters");
        String key = "junit.jupiter." + level + ".order.default";
        return ((Optional<?>)call(settings, "get", key)).isPresent();
    }

    private void sortBelow(Object parent, boolean movesMethods, boolean movesClasses)
    {
        List<Object> children = new ArrayList<>((Set<?>)call(parent, "getChildren"));
        if (isClass(parent) && !order.hasOwnOrder(classOf(parent))) {
            Map<Object, Integer> ranks = new HashMap<>();
            for (Object child : children) {
                boolean moves = isClass(child) ? movesClasses : movesMethods;
                ranks.put(child, moves ? rankOfChild(parent, child) : Order.UNRANKED);
            }
            // Jupiter runs a class's methods before its nested classes.
            children.sort(Comparator.comparing(JUnitSorter::isClass).thenComparing(ranks::get));
            for (Object child : children) {
                call(parent, "removeChild", child);
                call(parent, "addChild", child);
            }
        }
        for (Object child : children)
            sortBelow(child, movesMethods, movesClasses);
    }

    private int rankOfChild(Object parent, Object child)
    {
        if (isClass(child))
            return order.rankOfClass(classOf(child).getName());
        return order.rankOfMethod(classOf(parent), (String)call(sourceOf(child), "getMethodName"));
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

    private static Class<?> classOf(Object descriptor)
    {
        return (Class<?>)call(sourceOf(descriptor), "getJavaClass");
    }

    private static Class<?> load(String name, Object beside) throws ClassNotFoundException
    {
        return Class.forName(name, false, beside.getClass().getClassLoader());
    }
}
