package ordo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What to run, as lua/ordo/collect/java/launch.lua writes it. */
final class Plan
{
    /** Test classes to run on one set of main classes. */
    static final class Trial
    {
        /** "discover", "run", "kill" (only verdicts) or "first" (which stops at a failure). */
        String mode;
        /** Folders for a class loader of the trial's own; with none, the JVM's loader is used. */
        final List<String> folders = new ArrayList<>();
        final List<Batch> batches = new ArrayList<>();
    }

    /** Tests that one class starts. */
    static final class Batch
    {
        String owner;
        long limitMillis;
        final Set<String> tests = new LinkedHashSet<>();
        /** The JUnit Platform's identifiers of the tests. JUnit 3 and 4 need none. */
        final List<String> addresses = new ArrayList<>();
    }

    static List<Trial> read(String path) throws IOException
    {
        List<Trial> trials = new ArrayList<>();
        Trial trial = null;
        Batch batch = null;
        for (String line : Files.readAllLines(Paths.get(path))) {
            String[] fields = line.split("\t");
            switch (fields[0]) {
            case "trial":
                trial = new Trial();
                trial.mode = fields[1];
                trials.add(trial);
                break;
            case "folder":
                trial.folders.add(fields[1]);
                break;
            case "class":
                batch = new Batch();
                batch.owner = fields[1];
                batch.limitMillis = Long.parseLong(fields[2]);
                trial.batches.add(batch);
                break;
            case "test":
                batch.tests.add(fields[1]);
                break;
            default:
                batch.addresses.add(fields[1]);
            }
        }
        return trials;
    }
}
