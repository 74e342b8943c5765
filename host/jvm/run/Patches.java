package ordo.patches;

import static org.objectweb.asm.Opcodes.*;

import java.io.File;
import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import ordo.run.Agent;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Makes a few methods of Surefire and JUnit call the agent, and gives the project's lines probes.
 */
public final class Patches implements ClassFileTransformer
{
    private static final String EVENTS = "test(SetStarting|SetCompleted|Starting|Succeeded|Failed|"
                                         + "Error|Skipped|AssumptionFailure)\\(L[^;]*;\\)V";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final int MAJOR_VERSION = 7;

    /** A pattern for the names and descriptors of the methods to patch in a class, or null. */
    private static String methodsOf(String type, byte[] bytes)
    {
        switch (type) {
        case "org/apache/maven/plugin/surefire/AbstractSurefireMojo":
            boolean isRecent =
                new String(bytes, StandardCharsets.ISO_8859_1).contains("scanForTestClasses");
            return isRecent ? "scanForTestClasses\\(\\).*" : "scanDirectories\\(\\).*";
        case "org/apache/maven/plugin/surefire/report/TestSetRunListener":
        case "org/apache/maven/surefire/booter/ForkingRunListener":
        case "org/apache/maven/surefire/api/booter/ForkingRunListener":
            return EVENTS;
        case "junit/framework/TestSuite":
            return "<init>\\(Ljava/lang/Class;\\)V";
        case "org/junit/runners/model/RunnerBuilder":
            return "safeRunnerForClass\\(.*";
        case "org/junit/jupiter/engine/JupiterTestEngine":
            return "discover\\(.*";
        default:
            return null;
        }
    }

    @Override
    public byte[] transform(ClassLoader loader, String type, Class<?> redefined,
                            ProtectionDomain domain, byte[] bytes)
    {
        if (loader == null || type == null || redefined != null)
            return null;
        try {
            String methods = methodsOf(type, bytes);
            if (methods == null && !isMeasured(domain) || !seesAgent(loader))
                return null;
            // ASM refuses versions that it does not know, though it copies what is new in them.
            byte[] known = bytes.clone();
            known[MAJOR_VERSION] = (byte)Math.min(bytes[MAJOR_VERSION], V17);
            ClassReader reader = new ClassReader(known);
            ClassWriter writer = new ClassWriter(reader, 0);
            reader.accept(methods == null ? new Probes(reader, writer) : patched(writer, methods),
                          0);
            byte[] result = writer.toByteArray();
            result[MAJOR_VERSION] = bytes[MAJOR_VERSION];
            return result;
        } catch (IndexOutOfBoundsException tooLargeForProbes) {
            return null;
        } catch (Throwable failure) {
            Agent.warn(failure);
            return null;
        }
    }

    private static boolean isMeasured(ProtectionDomain domain) throws Exception
    {
        String root = Agent.measured;
        CodeSource source = root == null || domain == null ? null : domain.getCodeSource();
        if (source == null || source.getLocation() == null ||
            !source.getLocation().getProtocol().equals("file"))
            return false;
        String path =
            new File(source.getLocation().getPath().replace("%20", " ")).getCanonicalPath();
        // Hidden folders hold Ordo's own code, and in CI often Maven's repository.
        return path.startsWith(root) && !path.substring(root.length() - 1).contains("/.");
    }

    /** The loaders of OSGi, for one, hide it. */
    private static boolean seesAgent(ClassLoader loader)
    {
        try {
            return Class.forName("ordo.run.Journal", false, loader).getClassLoader() == null;
        } catch (ClassNotFoundException hidden) {
            return false;
        }
    }

    private static ClassVisitor patched(ClassVisitor writer, String methods)
    {
        return new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String descriptor,
                                             String signature, String[] thrown)
            {
                MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
                return (name + descriptor).matches(methods) ? new Call(code, name, descriptor)
                                                            : code;
            }
        };
    }

    /** Calls the agent before each return. */
    private static final class Call extends MethodVisitor
    {
        private final String name, descriptor;

        Call(MethodVisitor code, String name, String descriptor)
        {
            super(ASM9, code);
            this.name = name;
            this.descriptor = descriptor;
        }

        @Override public void visitInsn(int opcode)
        {
            if (opcode == RETURN || opcode == ARETURN) {
                if (opcode == RETURN)
                    super.visitInsn(ACONST_NULL);
                visitLdcInsn(name);
                visitVarInsn(ALOAD, 0);
                visitVarInsn(ALOAD, descriptor.startsWith("()") ? 0 : 1);
                visitMethodInsn(
                    INVOKESTATIC, "ordo/run/Agent", "reached",
                    "(" + OBJECT + "Ljava/lang/String;" + OBJECT + OBJECT + ")" + OBJECT, false);
                if (opcode == RETURN)
                    super.visitInsn(POP);
                else
                    visitTypeInsn(CHECKCAST, Type.getReturnType(descriptor).getInternalName());
            }
            super.visitInsn(opcode);
        }

        @Override public void visitMaxs(int stack, int locals)
        {
            super.visitMaxs(stack + 4, locals);
        }
    }
}
