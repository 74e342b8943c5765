package ordo.run;

import static ordo.run.Reflection.call;

/**
 * In Maven's JVM: decides which of the build's goals run. A preview or a recheck only compiles and
 * reaches the tests, wherever the goals come from: the command, a defaultGoal or a binding.
 */
final class Goals
{
    private static final String COMPILING_PHASES =
        "((before|after):)?(validate|initialize|(generate-|process-)?(test-)?(sources|resources)|"
        + "(test-)?compile|process-(test-)?classes)";
    private static final String COMPILING_GOALS =
        "maven-(compiler|resources)-plugin:.*|"
        + "jacoco-maven-plugin:(prepare-agent.*|restore-instrumented-classes)";
    private static final String PUBLISHING_GOALS = "maven-(install|deploy)-plugin:.*";
    /** These versions would run their tests, since they have no list of classes to empty. */
    private static final String OLD_SUREFIRES = "2\\.(\\d|1[01])(\\..*)?|2\\.12";

    /** The MojoExecution that this thread is running. */
    static final ThreadLocal<Object> CURRENT = new ThreadLocal<>();

    static boolean skips(Object execution)
    {
        CURRENT.set(execution);
        if (!Agent.onlyReachesTests() || isNeeded(execution))
            return false;
        // Maven notes each phase that it has been through. If it took a module for packaged, the
        // modules that depend on it would look for its jar instead of its classes.
        call(execution, "setLifecyclePhase", (Object)null);
        return true;
    }

    static String nameOf(Object execution)
    {
        return call(execution, "getArtifactId") + ":" + call(execution, "getGoal");
    }

    private static boolean isNeeded(Object execution)
    {
        String goal = nameOf(execution);
        String phase = String.valueOf(call(execution, "getLifecyclePhase"));
        boolean listsTests =
            goal.equals("maven-surefire-plugin:test") ||
            goal.equals("maven-failsafe-plugin:integration-test") && Agent.isPreview();
        if (listsTests)
            return !call(execution, "getVersion").toString().matches(OLD_SUREFIRES);
        if (goal.matches(PUBLISHING_GOALS))
            return false;
        return phase.matches(COMPILING_PHASES) || goal.matches(COMPILING_GOALS);
    }
}
