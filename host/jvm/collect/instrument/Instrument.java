package ordo;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ordo.coverage.LineProbes;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * `Instrument CLASSES UNITS statements|branches`: puts probes into the class files of a folder, and
 * lists the units in the order of their numbers. A line of the list is "statement", its name and
 * its shape, or "branch" and its name, between tabs.
 */
public final class Instrument
{
    static final String HITS = "ordo/Hits";

    private final List<String> units = new ArrayList<>();
    private final boolean withBranches;

    private Instrument(boolean withBranches)
    {
        this.withBranches = withBranches;
    }

    public static void main(String[] arguments) throws IOException
    {
        Instrument instrument = new Instrument(arguments[2].equals("branches"));
        for (Path file : Names.classFiles(Paths.get(arguments[0])))
            Files.write(file, instrument.withProbes(Files.readAllBytes(file)));
        Files.write(Paths.get(arguments[1]), instrument.units);
    }

    /** A method that probes would take past the JVM's limit of 64 KiB is not measured. */
    private byte[] withProbes(byte[] original)
    {
        Set<String> tooLarge = new HashSet<>();
        int unitsBefore = units.size();
        while (true) {
            try {
                return rewrite(original, tooLarge);
            } catch (MethodTooLargeException problem) {
                if (!tooLarge.add(problem.getMethodName() + problem.getDescriptor()))
                    throw problem;
                units.subList(unitsBefore, units.size()).clear();
            }
        }
    }

    private byte[] rewrite(byte[] original, Set<String> leftAlone)
    {
        ClassNode type = new ClassNode();
        new ClassReader(original).accept(type, 0);
        if ((type.access & ACC_SYNTHETIC) != 0)
            return original;
        type.methods.replaceAll(method -> {
            boolean isLeftAlone = leftAlone.contains(method.name + method.desc);
            return isLeftAlone || isGenerated(method) ? method : withProbes(type.name, method);
        });
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** The compiler marks a lambda as its own work too, but its body is the programmer's. */
    private static boolean isGenerated(MethodNode method)
    {
        boolean isMarked = (method.access & (ACC_SYNTHETIC | ACC_BRIDGE)) != 0;
        return isMarked && !method.name.startsWith("lambda$");
    }

    private MethodNode withProbes(String owner, MethodNode method)
    {
        String name = Names.method(owner, method.name, method.desc);
        Map<Integer, Integer> shapes = shapesOfLines(method);
        Map<Integer, Integer> numberOfLine = new HashMap<>();
        Map<Integer, Integer> branchesOnLine = new HashMap<>();
        for (AbstractInsnNode place : method.instructions) {
            if (!(place instanceof LineNumberNode))
                continue;
            int line = ((LineNumberNode)place).line;
            if (numberOfLine.putIfAbsent(line, units.size()) == null)
                units.add("statement\t" + name + ":" + line + "\t" + shapes.getOrDefault(line, 0));
        }

        MethodNode probed =
            new MethodNode(method.access, method.name, method.desc, method.signature,
                           method.exceptions.toArray(new String[0]));
        MethodVisitor probes = new LineProbes(probed, HITS, numberOfLine::get);
        if (withBranches && !numberOfLine.isEmpty()) {
            probes = new BranchProbes(probes, (line, count) -> {
                int first = units.size();
                int total = branchesOnLine.merge(line, count, Integer::sum);
                for (int branch = total - count; branch < total; branch++)
                    units.add("branch\t" + name + ":" + line + "/" + branch);
                return first;
            });
        }
        method.accept(probes);
        return probed;
    }

    /** A line's shape is a hash of its opcodes, by which it is found again in another build. */
    private static Map<Integer, Integer> shapesOfLines(MethodNode method)
    {
        Map<Integer, Integer> shapes = new HashMap<>();
        int line = 0;
        for (AbstractInsnNode place : method.instructions) {
            if (place instanceof LineNumberNode)
                line = ((LineNumberNode)place).line;
            else if (place.getOpcode() >= 0)
                shapes.merge(line, place.getOpcode(), (shape, opcode) -> 31 * shape + opcode);
        }
        return shapes;
    }
}
