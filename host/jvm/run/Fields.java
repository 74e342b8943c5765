package ordo.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What the agent and Ordo tell each other: lines of `name=value`, where a name may repeat. */
final class Fields
{
    private final List<String> lines = new ArrayList<>();

    static Fields read(Path file) throws IOException
    {
        Fields fields = new Fields();
        fields.lines.addAll(Files.readAllLines(file));
        return fields;
    }

    /** Leaves out a null value. */
    void add(String name, Object value)
    {
        if (value != null)
            lines.add(name + "=" + value.toString().replaceAll("[\r\n]", " "));
    }

    void addAll(String name, Iterable<?> values)
    {
        for (Object value : values)
            add(name, value);
    }

    List<String> all(String name)
    {
        return lines.stream()
            .filter(line -> line.startsWith(name + "="))
            .map(line -> line.substring(name.length() + 1))
            .collect(Collectors.toList());
    }

    boolean has(String name)
    {
        return !all(name).isEmpty();
    }

    String get(String name)
    {
        return all(name).get(0);
    }

    @Override public String toString()
    {
        return String.join("\n", lines) + "\n";
    }
}
