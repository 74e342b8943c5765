package ordo.patches;

import static org.objectweb.asm.Opcodes.ASM9;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ordo.coverage.LineProbes;
import ordo.run.Inputs;
import ordo.run.Journal;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Has the journal number the lines of a class, and gives each line a probe with its number. */
final class ClassProbes extends ClassVisitor
{
    private final Map<Integer, Integer> placeOfLine = new HashMap<>();
    private final int firstNumber;

    ClassProbes(ClassReader type, ClassVisitor writer) throws IOException
    {
        super(ASM9, writer);
        List<String> names = new ArrayList<>();
        type.accept(new ClassVisitor(ASM9) {
            String path = type.getClassName();

            @Override public void visitSource(String file, String debug)
            {
                path = path.substring(0, path.lastIndexOf('/') + 1) + file;
            }

            @Override
            public MethodVisitor visitMethod(int access, String name, String descriptor,
                                             String signature, String[] thrown)
            {
                return new MethodVisitor(ASM9) {
                    @Override public void visitLineNumber(int line, Label start)
                    {
                        if (placeOfLine.putIfAbsent(line, names.size()) == null)
                            names.add(path + ":" + line);
                    }
                };
            }
        }, ClassReader.SKIP_FRAMES);
        firstNumber = names.isEmpty() ? 0 : Journal.number(names);
        Inputs.numbered(type.getClassName(), firstNumber, names.size());
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                     String[] thrown)
    {
        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
        return new LineProbes(code, "ordo/run/Journal",
                              line -> firstNumber + placeOfLine.get(line));
    }
}
