package ordo.coverage;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;

import java.util.function.IntUnaryOperator;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Ordo's coverage recorder, for `ordo run` and `ordo collect`. It makes a method call `ran(number)`
 * wherever control enters one of its lines, so a line counts even if it throws. It adds no member
 * that reflection would show, and can run beside a project's own JaCoCo.
 */
public final class LineProbes extends MethodVisitor
{
    private static final int NO_LINE = -1;

    private final String recorder;
    private final IntUnaryOperator numberOfLine;
    private int number = NO_LINE;
    private boolean isDue;

    /** `recorder` is the internal name of the class that has `public static void ran(int)`. */
    public LineProbes(MethodVisitor code, String recorder, IntUnaryOperator numberOfLine)
    {
        super(ASM9, code);
        this.recorder = recorder;
        this.numberOfLine = numberOfLine;
    }

    /** Waits for the next instruction, since a label's stack frame must stay with the label. */
    private void probe()
    {
        if (isDue && number != NO_LINE) {
            super.visitLdcInsn(number);
            super.visitMethodInsn(INVOKESTATIC, recorder, "ran", "(I)V", false);
        }
        isDue = false;
    }

    /** A line starts at a label, and a jump may also land on one in the middle of a line. */
    @Override public void visitLabel(Label label)
    {
        super.visitLabel(label);
        isDue = true;
    }

    @Override public void visitLineNumber(int line, Label start)
    {
        super.visitLineNumber(line, start);
        number = numberOfLine.applyAsInt(line);
    }

    /** Stack frames know a `new` by its label, so no probe may come between the two. */
    @Override public void visitTypeInsn(int opcode, String type)
    {
        if (opcode != NEW)
            probe();
        super.visitTypeInsn(opcode, type);
    }

    @Override public void visitInsn(int opcode)
    {
        probe();
        super.visitInsn(opcode);
    }

    @Override public void visitIntInsn(int opcode, int operand)
    {
        probe();
        super.visitIntInsn(opcode, operand);
    }

    @Override public void visitLdcInsn(Object constant)
    {
        probe();
        super.visitLdcInsn(constant);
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

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap,
                                       Object... arguments)
    {
        probe();
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
    }

    @Override public void visitMaxs(int stack, int locals)
    {
        super.visitMaxs(stack + 1, locals);
    }
}
