package ordo.run;

import static ordo.run.Reflection.call;
import static ordo.run.Reflection.supertypes;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rank of each test in Ordo's order. A test that the order lacks has the lowest rank, so it
 * runs first: nothing is known about it.
 */
final class Order
{
    static final int UNRANKED = -1;

    private static final List<String> ORDERING_ANNOTATIONS =
        Arrays.asList("FixMethodOrder", "OrderWith", "TestMethodOrder", "TestClassOrder");

    private final Map<String, Integer> ranks = new HashMap<>();
    private final Map<Class<?>, Boolean> hasOwnOrder = new HashMap<>();

    /**
     * Takes names such as `Outer$Inner#method`. A class, and each class around it, ranks where its
     * first test does.
     */
    Order(List<String> tests)
    {
        for (String test : tests) {
            for (int end = 0; end <= test.length(); end++) {
                if (end == test.length() || test.charAt(end) == '#' || test.charAt(end) == '$')
                    ranks.putIfAbsent(test.substring(0, end), ranks.size());
            }
        }
    }

    int rankOfClass(String name)
    {
        return ranks.getOrDefault(name, UNRANKED);
    }

    /** The methods of a class with an order of its own all rank the same, so none of them moves. */
    int rankOfMethod(Class<?> type, String method)
    {
        if (method == null || hasOwnOrder(type))
            return UNRANKED;
        String withoutParameters = method.replaceFirst("(?s)[(\\[{].*", "");
        return ranks.getOrDefault(type.getName() + "#" + withoutParameters, UNRANKED);
    }

    synchronized boolean hasOwnOrder(Class<?> type) {
        return type == null || hasOwnOrder.computeIfAbsent(type, Order::declaresOrder);
    }

    /** The annotation may be on a supertype, on another annotation or on an enclosing class. */
    private static boolean declaresOrder(Class<?> test)
    {
        Set<Class<?>> seen = supertypes(test);
        List<Class<?>> waiting = new ArrayList<>(seen);
        while (!waiting.isEmpty()) {
            for (Annotation annotation : waiting.remove(0).getAnnotations()) {
                String name = annotation.annotationType().getSimpleName();
                if (ORDERING_ANNOTATIONS.contains(name))
                    return true;
                if (name.equals("RunWith") && listsTests((Class<?>)call(annotation, "value")))
                    return true;
                if (seen.add(annotation.annotationType()))
                    waiting.add(annotation.annotationType());
            }
        }
        return test.getEnclosingClass() != null && declaresOrder(test.getEnclosingClass());
    }

    /** A project's own JUnit 4 runner that lists the tests may rely on their order. */
    private static boolean listsTests(Class<?> runner)
    {
        return supertypes(runner)
            .stream()
            .filter(type -> !type.getName().startsWith("org.junit."))
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .anyMatch(method -> method.getName().matches("computeTestMethods|getChildren"));
    }
}
