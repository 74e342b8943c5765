package ordo.run;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Set;

/** Calls Maven, Surefire and JUnit by name, so that the agent compiles without any of them. */
final class Reflection
{
    /** Calls a method through the first type that the module system lets it reach. */
    static Object call(Object target, String name, Object... arguments)
    {
        for (Class<?> type : supertypes(target.getClass())) {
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

    /** Calls a method that only some versions have. Without it, the result is null. */
    static Object callIfPresent(Object target, String name, Object... arguments)
    {
        try {
            return call(target, name, arguments);
        } catch (UnsupportedOperationException absent) {
            return null;
        }
    }

    /** A class, and all that it extends or implements. */
    static Set<Class<?>> supertypes(Class<?> type)
    {
        Set<Class<?>> found = new LinkedHashSet<>();
        addSupertypes(type, found);
        return found;
    }

    private static void addSupertypes(Class<?> type, Set<Class<?>> found)
    {
        if (type == null || !found.add(type))
            return;
        for (Class<?> implemented : type.getInterfaces())
            addSupertypes(implemented, found);
        addSupertypes(type.getSuperclass(), found);
    }
}
