import java.io.IOException;
import java.util.Comparator;
import ordo.run.Order;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.MethodOrdererContext;

/**
 * Runs JUnit 5 tests in the order that `ordo prioritize` wrote to the file named by the system
 * property ordo.order. Name this class in junit.jupiter.testclass.order.default and
 * junit.jupiter.testmethod.order.default.
 *
 * JUnit keeps a class's tests together, so a class runs where its first test stands.
 */
public class OrdoOrderer implements ClassOrderer, MethodOrderer
{
    private final Order order;

    public OrdoOrderer() throws IOException
    {
        String path = System.getProperty("ordo.order");
        order = path == null ? null : new Order(path);
    }

    @Override public void orderClasses(ClassOrdererContext context)
    {
        if (order != null)
            context.getClassDescriptors().sort(
                Comparator.comparingInt(type -> order.rank(type.getTestClass().getName())));
    }

    @Override public void orderMethods(MethodOrdererContext context)
    {
        if (order != null)
            context.getMethodDescriptors().sort(Comparator.comparingInt(
                test -> order.rank(context.getTestClass(), test.getMethod().getName())));
    }
}
