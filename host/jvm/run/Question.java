package ordo.run;

import static ordo.run.Reflection.call;
import static ordo.run.Reflection.callIfPresent;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Ordo needs to know about one execution of Surefire or Failsafe. */
final class Question
{
    /** The file's name ends at the next option of JaCoCo's agent, or at that of the JVM. */
    private static final Pattern JACOCO_FILE = Pattern.compile("destfile=(.+?)(?=[,\"]|\\s+-|$)");
    private static final Pattern PROPERTY_REFERENCE = Pattern.compile("[$@]\\{([^}]+)}");

    static Fields about(Object mojo, List<?> providers, List<String> classes)
    {
        Object module = call(mojo, "getProject");
        Object execution = Goals.CURRENT.get();
        Fields fields = new Fields();
        fields.add("module", call(module, "getGroupId") + ":" + call(module, "getArtifactId"));
        fields.add("goal", Goals.nameOf(execution));
        fields.add("execution", call(execution, "getExecutionId"));
        fields.add("phase", call(execution, "getLifecyclePhase"));
        fields.addAll("requested", requestedGoals(call(mojo, "getSession")));
        for (Object provider : providers)
            fields.add("provider", call(provider, "getProviderName"));
        Object suiteFiles = callIfPresent(mojo, "getSuiteXmlFiles");
        if (suiteFiles != null)
            fields.addAll("suite_file", Arrays.asList((Object[])suiteFiles));
        fields.add("run_order", call(mojo, "getRunOrder"));
        fields.add("forks", callIfPresent(mojo, "getEffectiveForkCount"));
        fields.add("parallel", callIfPresent(mojo, "getParallel"));
        fields.add("stops_after", callIfPresent(mojo, "getSkipAfterFailureCount"));
        fields.add("reruns", callIfPresent(mojo, "getRerunFailingTestsCount"));
        fields.addAll("jacoco_file", jacocoFiles(mojo, module));
        fields.add("test_folder", call(mojo, "getTestClassesDirectory"));
        fields.addAll("class_path", (List<?>)call(module, "getTestClasspathElements"));
        fields.addAll("class", classes);
        fields.add("build_folder", call(call(module, "getBuild"), "getDirectory"));
        fields.add("reports_folder", call(mojo, "getReportsDirectory"));
        addSettings(fields, mojo, module);
        return fields;
    }

    /** Whatever else decides how the tests run. Ordo keeps only a checksum of it. */
    private static void addSettings(Fields fields, Object mojo, Object module)
    {
        Object execution = Goals.CURRENT.get();
        fields.add("setting", call(execution, "getVersion"));
        fields.add("setting", call(call(execution, "getPlugin"), "getDependencies"));
        // The POM bears on the tests only through this, the class path and the files built.
        String configuration = call(execution, "getConfiguration") + " " + call(mojo, "getArgLine");
        fields.add("setting", configuration);
        Properties ofModule = (Properties)call(module, "getProperties");
        Matcher reference = PROPERTY_REFERENCE.matcher(configuration);
        while (reference.find())
            fields.add("setting", reference.group() + ofModule.get(reference.group(1)));
        Properties given = (Properties)call(call(mojo, "getSession"), "getUserProperties");
        for (String name : new TreeSet<>(given.stringPropertyNames()))
            fields.add("setting", name + "=" + given.getProperty(name));
        fields.add("setting", System.getProperty("java.home"));
        fields.add("setting", System.getProperty("java.runtime.version"));

        for (String name : Arrays.asList("settings.xml", "toolchains.xml"))
            fields.add("settings_file", System.getProperty("user.home") + "/.m2/" + name);
        String top = System.getProperty("maven.multiModuleProjectDirectory", ".");
        for (String name : Arrays.asList("jvm.config", "maven.config"))
            fields.add("settings_file", new File(top, ".mvn/" + name).getAbsolutePath());
        fields.add("settings_file", callIfPresent(mojo, "getSystemPropertiesFile"));
    }

    private static List<?> requestedGoals(Object session)
    {
        List<?> typed = (List<?>)call(session, "getGoals");
        if (!typed.isEmpty())
            return typed;
        Object defaultGoal = call(call(session, "getTopLevelProject"), "getDefaultGoal");
        return Arrays.asList(String.valueOf(defaultGoal).trim().split("\\s+"));
    }

    /** JaCoCo's plugin puts its agent in a property, to which the argLine may only refer. */
    private static List<File> jacocoFiles(Object mojo, Object module)
    {
        List<Object> texts = new ArrayList<>(((Properties)call(module, "getProperties")).values());
        texts.add(call(mojo, "getArgLine"));
        File basedir = (File)call(module, "getBasedir");
        List<File> files = new ArrayList<>();
        for (Object text : texts) {
            Matcher found = JACOCO_FILE.matcher(String.valueOf(text));
            while (found.find())
                files.add(basedir.toPath().resolve(found.group(1).trim()).toFile());
        }
        return files;
    }
}
