package ordo;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 3 and 4, driven directly: the JUnit Platform would slow every mutant's trial. */
final class Vintage
{
    static void discover(Class<?> owner, Journal journal)
    {
        if (holdsTests(owner))
            list(Request.aClass(owner).getRunner().getDescription(), "", journal);
    }

    static void run(Class<?> owner, Set<String> tests, Journal journal)
    {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(new Listener(journal, notifier));
        Request.aClass(owner).filterWith(new Wanted(tests)).getRunner().run(notifier);
    }

    private static boolean holdsTests(Class<?> owner)
    {
        if (TestCase.class.isAssignableFrom(owner) || owner.isAnnotationPresent(RunWith.class))
            return true;
        for (Method method : owner.getMethods()) {
            boolean isSuite =
                method.getName().equals("suite") && Modifier.isStatic(method.getModifiers());
            if (isSuite || method.isAnnotationPresent(Test.class))
                return true;
        }
        return false;
    }

    private static void list(Description description, String outerGroups, Journal journal)
    {
        Category category = description.getAnnotation(Category.class);
        String groups = outerGroups + (category == null ? "" : withSupertypes(category.value()));
        if (nameOf(description) != null)
            journal.write("found", nameOf(description), "", groups);
        for (Description child : description.getChildren())
            list(child, groups, journal);
    }

    /** A test of a category belongs to the categories that it extends too. */
    private static String withSupertypes(Class<?>... categories)
    {
        StringBuilder names = new StringBuilder();
        for (Class<?> category : categories) {
            if (category != null) {
                names.append(' ').append(category.getName());
                names.append(withSupertypes(category.getSuperclass()));
                names.append(withSupertypes(category.getInterfaces()));
            }
        }
        return names.toString();
    }

    /** Null for suites, and for the stand-ins by which JUnit reports a class it cannot run. */
    private static String nameOf(Description description)
    {
        String method = description.isTest() ? description.getMethodName() : null;
        if (method == null || method.equals("initializationError") ||
            description.getClassName().startsWith("junit.framework."))
            return null;
        return description.getClassName() + "#" + withoutParameters(description, method);
    }

    private static String withoutParameters(Description description, String method)
    {
        int end = 0;
        while (end < method.length() && Character.isJavaIdentifierPart(method.charAt(end)))
            end++;
        // Kotlin and Groovy allow spaces and more in a method's name, but no bracket.
        String whole = method.split("\\[", 2)[0];
        if (whole.length() > end && description.getTestClass() != null) {
            for (Method declared : description.getTestClass().getMethods()) {
                if (declared.getName().equals(whole))
                    return whole;
            }
        }
        return method.substring(0, end);
    }

    private static final class Wanted extends Filter
    {
        private final Set<String> tests;

        Wanted(Set<String> tests)
        {
            this.tests = tests;
        }

        @Override public boolean shouldRun(Description description)
        {
            if (!description.isTest())
                return description.getChildren().stream().anyMatch(this::shouldRun);
            String name = nameOf(description);
            return name == null || tests.contains(name);
        }

        @Override public String describe()
        {
            return "the planned tests";
        }
    }

    private static final class Listener extends RunListener
    {
        private final Journal journal;
        private final RunNotifier notifier;

        Listener(Journal journal, RunNotifier notifier)
        {
            this.journal = journal;
            this.notifier = notifier;
        }

        @Override public void testStarted(Description description)
        {
            String name = nameOf(description);
            if (name != null)
                journal.start(name);
        }

        @Override public void testFailure(Failure failure)
        {
            journal.fail(failure.getException());
        }

        @Override public void testAssumptionFailure(Failure failure)
        {
            journal.skip();
        }

        @Override public void testFinished(Description description)
        {
            journal.end();
            if (journal.stopping)
                notifier.pleaseStop();
        }
    }
}
