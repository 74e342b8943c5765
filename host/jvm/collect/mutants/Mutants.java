package ordo;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.classinfo.CachingByteArraySource;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ClassName;
import org.pitest.classpath.ClassPathByteArraySource;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.NoCoverage;
import org.pitest.mutationtest.EngineArguments;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.config.PluginServices;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.config.SettingsFactory;
import org.pitest.mutationtest.engine.Location;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.config.GregorEngineFactory;
import org.pitest.mutationtest.incremental.NullHistory;

/**
 * PIT's default mutants. Ordo's runner tries them, because PIT's own needs Java 11 and a suite that
 * passes, and starts a JVM for each class.
 *
 * `Mutants CLASS_PATH list NAMES` names the candidates in the path's first entry.
 * `Mutants CLASS_PATH make NAMES MOST OUTPUT` takes the first MOST of NAMES that PIT's default
 * filters keep, and puts each in a folder of OUTPUT that is named after its line's number. The
 * filters are slow, which is why only candidates that were drawn go through them.
 */
public final class Mutants
{
    private final ReportOptions options = new ReportOptions();
    private final ClassByteArraySource source;
    private final Mutater mutater;

    private Mutants(List<String> classPath)
    {
        options.setClassPathElements(classPath);
        options.setDetectInlinedCode(false);
        options.setCodePaths(classPath.subList(0, 1));
        options.setTargetClasses(Collections.singleton("~(?!org.pitest).*"));
        ClassByteArraySource subject = new ClassPathByteArraySource(options.getClassPath());
        ClassByteArraySource platform =
            new ClassloaderByteArraySource(ClassLoader.getSystemClassLoader().getParent());
        source = new CachingByteArraySource(
            name -> subject.getBytes(name).or(() -> platform.getBytes(name)), 1000);
        mutater = new GregorEngineFactory()
                      .createEngine(EngineArguments.arguments())
                      .createMutator(source);
    }

    public static void main(String[] arguments) throws IOException
    {
        List<String> classPath = Arrays.asList(arguments[0].split(File.pathSeparator));
        Mutants mutants = new Mutants(classPath);
        Path names = Paths.get(arguments[2]);
        if (arguments[1].equals("list")) {
            Files.write(names, mutants.list(Paths.get(classPath.get(0))));
        } else {
            int most = Integer.parseInt(arguments[3]);
            mutants.make(Files.readAllLines(names), most, Paths.get(arguments[4]));
        }
    }

    private List<String> list(Path classes) throws IOException
    {
        List<String> names = new ArrayList<>();
        for (Path file : Names.classFiles(classes)) {
            String type = new ClassReader(Files.readAllBytes(file)).getClassName();
            List<MutationDetails> found = mutater.findMutations(ClassName.fromString(type));
            found.stream()
                .sorted((left, right) -> left.getId().compareTo(right.getId()))
                .forEach(mutant -> names.add(nameOf(mutant)));
        }
        return names;
    }

    private static String nameOf(MutationDetails mutant)
    {
        Location at = mutant.getId().getLocation();
        return Names.method(at.getClassName().asJavaName(), at.getMethodName(),
                            at.getMethodDesc()) +
            ":" + mutant.getLineNumber() + " " + mutant.getMutator().replaceFirst(".*\\.", "") +
            " " + mutant.getFirstIndex();
    }

    private MutationInterceptor defaultFilters()
    {
        SettingsFactory settings =
            new SettingsFactory(options, PluginServices.makeForContextLoader());
        CodeSource code = settings.createCodeSource(options.getMutationClassPaths());
        TestPrioritiser noTests = mutant -> Collections.emptyList();
        MutationInterceptor filters = settings.getInterceptor().createInterceptor(
            options, new NoCoverage(), source, noTests, code, new NullHistory());
        filters.initialise(code);
        return filters;
    }

    /** Filters as many candidates at a time as are still wanted, so none is filtered in vain. */
    private void make(List<String> names, int most, Path output) throws IOException
    {
        MutationInterceptor filters = defaultFilters();
        int made = 0, next = 0;
        while (made < most && next < names.size()) {
            Map<String, Integer> lineOf = new HashMap<>();
            TreeSet<String> classes = new TreeSet<>();
            for (int end = Math.min(names.size(), next + most - made); next < end; next++) {
                lineOf.put(names.get(next), next + 1);
                classes.add(names.get(next).split("#")[0]);
            }
            for (String type : classes) {
                List<MutationDetails> drawn =
                    new ArrayList<>(mutater.findMutations(ClassName.fromString(type)));
                drawn.removeIf(mutant -> !lineOf.containsKey(nameOf(mutant)));
                filters.begin(ClassTree.fromBytes(source.getBytes(type).get()));
                for (MutationDetails mutant : filters.intercept(drawn, mutater)) {
                    save(mutant, output.resolve(lineOf.get(nameOf(mutant)).toString()));
                    made++;
                }
                filters.end();
            }
        }
    }

    private void save(MutationDetails mutant, Path classes) throws IOException
    {
        Path file = classes.resolve(mutant.getClassName().asInternalName() + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, mutater.getMutation(mutant.getId()).getBytes());
    }
}
