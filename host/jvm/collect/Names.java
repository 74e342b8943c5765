package ordo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The classes of a build, and Ordo's spelling of their methods. */
public final class Names
{
    /** Class files in a fixed order, less module descriptors and those for other Java versions. */
    static List<Path> classFiles(Path folder) throws IOException
    {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> folder.relativize(path).toString().matches("[^-]*\\.class"))
                .sorted()
                .collect(Collectors.toList());
        }
    }

    public static String method(String owner, String name, String descriptor)
    {
        StringJoiner text = new StringJoiner(",", owner.replace('/', '.') + "#" + name + "(", ")");
        for (Type parameter : Type.getArgumentTypes(descriptor))
            text.add(parameter.getClassName());
        return text.toString();
    }
}
