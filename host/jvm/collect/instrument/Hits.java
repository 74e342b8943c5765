package ordo;

/**
 * Remembers which units have run. Instrumented classes call it, and it is on the boot class path so
 * that they find it from any class loader.
 */
public final class Hits
{
    private static final boolean[] HAS_RUN = new boolean[Integer.getInteger("ordo.units", 0)];

    /** The tests of a conditional jump, in the order of their opcodes from IFEQ. */
    private static final int EQUAL = 0, UNEQUAL = 1, LESS = 2, NOT_LESS = 3, GREATER = 4;

    public static void ran(int unit)
    {
        HAS_RUN[unit] = true;
    }

    /** A jump is two units: `first` if the jump is not taken, and the next one if it is. */
    public static void compared(int left, int right, int test, int first)
    {
        ran(holds(left, right, test) ? first + 1 : first);
    }

    public static void compared(Object left, Object right, int test, int first)
    {
        compared(left == right ? 0 : 1, 0, test, first);
    }

    private static boolean holds(int left, int right, int test)
    {
        switch (test) {
        case EQUAL:
            return left == right;
        case UNEQUAL:
            return left != right;
        case LESS:
            return left < right;
        case NOT_LESS:
            return left >= right;
        case GREATER:
            return left > right;
        default:
            return left <= right;
        }
    }

    /**
     * The unit `first` is the default branch. `cases` has three characters for each case: the two
     * halves of its key, and how far its unit is from the first.
     */
    public static void switched(int key, String cases, int first)
    {
        int branch = 0;
        for (int at = 0; at < cases.length() && branch == 0; at += 3) {
            if ((cases.charAt(at) << 16 | cases.charAt(at + 1)) == key)
                branch = cases.charAt(at + 2);
        }
        ran(first + branch);
    }

    /** Gives the numbers of the units that have run, between spaces, and forgets them. */
    public static String drain()
    {
        StringBuilder units = new StringBuilder();
        for (int unit = 0; unit < HAS_RUN.length; unit++) {
            if (HAS_RUN[unit]) {
                HAS_RUN[unit] = false;
                units.append(unit).append(' ');
            }
        }
        return units.toString();
    }
}
