package ordo.patches;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ordo.run.Journal;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Puts a call on each line of a class. Unlike JaCoCo it adds no member that reflection would show,
 * and it can run beside the project's own JaCoCo.
 */
final class Probes extends ClassVisitor
{
    private final Map<Integer, Integer> placeOfLine = new HashMap<>();
    private final int first;

    Probes(ClassReader type, ClassVisitor writer) throws IOException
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
        first = names.isEmpty() ? 0 : Journal.number(names);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
                                     String[] thrown)
    {
        return new Lines(super.visitMethod(access, name, descriptor, signature, thrown));
    }

    /**
     * A probe waits for one of the commonest instructions. At the line's label it would come before
     * the frame, or between a `new` and the label by which frames know it.
     */
    private final class Lines extends MethodVisitor
    {
        private Integer waiting;

        Lines(MethodVisitor code)
        {
            super(ASM9, code);
        }

        private void probe()
        {
            if (waiting == null)
                return;
            super.visitLdcInsn(first + waiting);
            super.visitMethodInsn(INVOKESTATIC, "ordo/run/Journal", "ran", "(I)V", false);
            waiting = null;
        }

        @Override public void visitLineNumber(int line, Label start)
        {
            super.visitLineNumber(line, start);
            waiting = placeOfLine.get(line);
        }

        @Override public void visitInsn(int opcode)
        {
            probe();
            super.visitInsn(opcode);
        }

        @Override public void visitVarInsn(int opcode, int variable)
        {
            probe();
            super.visitVarInsn(opcode, variable);
        }

        @Override public void visitIincInsn(int variable, int step)
        {
            probe();
            super.visitIincInsn(variable, step);
        }

        @Override public void visitJumpInsn(int opcode, Label target)
        {
            probe();
            super.visitJumpInsn(opcode, target);
        }

        @Override public void visitFieldInsn(int opcode, String owner, String name, String type)
        {
            probe();
            super.visitFieldInsn(opcode, owner, name, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor,
                                    boolean ofInterface)
        {
            probe();
            super.visitMethodInsn(opcode, owner, name, descriptor, ofInterface);
        }

        @Override public void visitMaxs(int stack, int locals)
        {
            super.visitMaxs(stack + 1, locals);
        }
    }
}
