package ordo;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Before each conditional jump and switch, hands a copy of its operands to Hits, which works out
 * the branch that will be taken. The method gains no jumps, so its stack frames stay valid.
 */
final class BranchProbes extends MethodVisitor
{
    private static final String INTEGERS = "(IIII)V";
    private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;II)V";

    private final IntBinaryOperator numberBranches;
    private int line;

    /** `numberBranches` takes a line and a count of new branches, and numbers the first of them. */
    BranchProbes(MethodVisitor code, IntBinaryOperator numberBranches)
    {
        super(ASM9, code);
        this.numberBranches = numberBranches;
    }

    @Override public void visitLineNumber(int line, Label start)
    {
        super.visitLineNumber(line, start);
        this.line = line;
    }

    @Override public void visitJumpInsn(int opcode, Label target)
    {
        if (opcode >= IFEQ && opcode <= IFLE)
            probe(opcode - IFEQ, INTEGERS, DUP, ICONST_0);
        else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE)
            probe(opcode - IF_ICMPEQ, INTEGERS, DUP2);
        else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE)
            probe(opcode - IF_ACMPEQ, OBJECTS, DUP2);
        else if (opcode == IFNULL || opcode == IFNONNULL)
            probe(opcode - IFNULL, OBJECTS, DUP, ACONST_NULL);
        super.visitJumpInsn(opcode, target);
    }

    private void probe(int test, String descriptor, int... pushOperands)
    {
        for (int opcode : pushOperands)
            super.visitInsn(opcode);
        super.visitLdcInsn(test);
        super.visitLdcInsn(numberBranches.applyAsInt(line, 2));
        super.visitMethodInsn(INVOKESTATIC, Instrument.HITS, "compared", descriptor, false);
    }

    @Override public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... cases)
    {
        probeSwitch(otherwise, IntStream.rangeClosed(least, most).toArray(), cases);
        super.visitTableSwitchInsn(least, most, otherwise, cases);
    }

    @Override public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases)
    {
        probeSwitch(otherwise, keys, cases);
        super.visitLookupSwitchInsn(otherwise, keys, cases);
    }

    /** Cases that lead to the same code are one branch. */
    private void probeSwitch(Label otherwise, int[] keys, Label[] cases)
    {
        List<Label> branches = new ArrayList<>();
        branches.add(otherwise);
        StringBuilder table = new StringBuilder();
        for (int index = 0; index < keys.length; index++) {
            if (!branches.contains(cases[index]))
                branches.add(cases[index]);
            table.append((char)(keys[index] >>> 16)).append((char)keys[index]);
            table.append((char)branches.indexOf(cases[index]));
        }
        super.visitInsn(DUP);
        super.visitLdcInsn(table.toString());
        super.visitLdcInsn(numberBranches.applyAsInt(line, branches.size()));
        super.visitMethodInsn(INVOKESTATIC, Instrument.HITS, "switched", "(ILjava/lang/String;I)V",
                              false);
    }

    @Override public void visitMaxs(int stack, int locals)
    {
        super.visitMaxs(stack + 4, locals);
    }
}
