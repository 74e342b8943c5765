package ordo.patches;

import static org.objectweb.asm.Opcodes.*;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import ordo.run.Agent;
import ordo.run.Inputs;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Changes classes as they load. A few methods of Maven, Surefire and JUnit get a call to the agent,
 * and each line of the project's own classes gets a probe.
 */
public final class Patches implements ClassFileTransformer
{
    private static final String EVENTS = "test(SetStarting|SetCompleted|Starting|Succeeded|Failed|"
                                         + "Error|Skipped|AssumptionFailure)\\(L[^;]*;\\)V";
    private static final String AGENT = "ordo/run/Agent";
    private static final String OBJECT = "Ljava/lang/Object;";
    /** Where a class file has the low byte of its major version. */
    private static final int MAJOR_VERSION = 7;

    /** A pattern for the names and descriptors of the methods to patch in a class, or null. */
    private static String methodsOf(String type, byte[] bytes)
    {
        switch (type) {
        case "org/apache/maven/plugin/DefaultBuildPluginManager":
            return "executeMojo\\(.*";
        case "org/apache/maven/plugin/surefire/AbstractSurefireMojo":
            String names = new String(bytes, StandardCharsets.ISO_8859_1);
            String scan =
                names.contains("scanForTestClasses") ? "scanForTestClasses" : "scanDirectories";
            if (!names.contains(scan) || !names.contains("createProviders"))
                throw new UnsupportedOperationException("an unknown version of Surefire");
            return "(" + scan + "|createProviders)\\(.*";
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
        boolean isOwnLoader = loader == getClass().getClassLoader();
        if (loader == null || isOwnLoader || type == null || redefined != null)
            return null;
        try {
            String methods = methodsOf(type, bytes);
            String location = Agent.tracedFolder == null ? null : locationOf(domain);
            if (location != null && location.endsWith("/"))
                Inputs.loaded(type, new File(location).getPath());
            boolean needsChange = methods != null || isTraced(location);
            if (!needsChange || !seesAgent(loader))
                return null;
            if (methods == null)
                return rewrite(bytes, ClassProbes::new);
            return rewrite(bytes, (reader, writer) -> patched(writer, methods));
        } catch (IndexOutOfBoundsException tooLargeForProbes) {
            return null;
        } catch (Throwable failure) {
            Agent.warn(failure);
            return null;
        }
    }

    interface Change
    {
        ClassVisitor visitor(ClassReader reader, ClassVisitor writer) throws IOException;
    }

    static byte[] rewrite(byte[] bytes, Change change) throws IOException
    {
        // ASM refuses a class file of a version that it does not know, although it can copy one. So
        // it is given an older version number, and the true one is put back afterwards.
        byte[] known = bytes.clone();
        known[MAJOR_VERSION] = (byte)Math.min(bytes[MAJOR_VERSION], V17);
        ClassReader reader = new ClassReader(known);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(change.visitor(reader, writer), 0);
        byte[] result = writer.toByteArray();
        result[MAJOR_VERSION] = bytes[MAJOR_VERSION];
        return result;
    }

    /** The jar or the folder that a class comes from, or null. That of a folder ends in a slash. */
    private static String locationOf(ProtectionDomain domain) throws IOException
    {
        CodeSource source = domain == null ? null : domain.getCodeSource();
        if (source == null || source.getLocation() == null ||
            !source.getLocation().getProtocol().equals("file"))
            return null;
        String path =
            URLDecoder.decode(source.getLocation().getPath().replace("+", "%2B"), "UTF-8");
        return new File(path).getCanonicalPath() + (path.endsWith("/") ? "/" : "");
    }

    private static boolean isTraced(String path)
    {
        String root = Agent.tracedFolder;
        if (root == null || path == null)
            return false;
        // In CI, a hidden folder of the project often holds Maven's repository.
        return path.startsWith(root) && !path.substring(root.length() - 1).contains("/.");
    }

    /** Some class loaders, such as those of OSGi, hide the agent from their classes. */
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
                if (!(name + descriptor).matches(methods))
                    return code;
                return name.equals("executeMojo") ? new ReturnIfSkipped(code)
                                                  : new CallOnReturn(code, name, descriptor);
            }
        };
    }

    /** Starts `executeMojo(session, execution)` with `if (Agent.skips(execution)) return`. */
    private static final class ReturnIfSkipped extends MethodVisitor
    {
        ReturnIfSkipped(MethodVisitor code)
        {
            super(ASM9, code);
        }

        @Override public void visitCode()
        {
            super.visitCode();
            Label body = new Label();
            visitVarInsn(ALOAD, 2);
            visitMethodInsn(INVOKESTATIC, AGENT, "skips", "(" + OBJECT + ")Z", false);
            visitJumpInsn(IFEQ, body);
            visitInsn(RETURN);
            visitLabel(body);
            visitFrame(F_SAME, 0, null, 0, null);
            // The body may start with a frame, and two cannot share an instruction.
            visitInsn(NOP);
        }
    }

    /** Turns each `return value` into `return Agent.returning(value, name, this, argument)`. */
    private static final class CallOnReturn extends MethodVisitor
    {
        private final String name, descriptor;

        CallOnReturn(MethodVisitor code, String name, String descriptor)
        {
            super(ASM9, code);
            this.name = name;
            this.descriptor = descriptor;
        }

        @Override public void visitInsn(int opcode)
        {
            if (opcode == RETURN) {
                super.visitInsn(ACONST_NULL);
                callAgent();
                super.visitInsn(POP);
            } else if (opcode == ARETURN) {
                callAgent();
                visitTypeInsn(CHECKCAST, Type.getReturnType(descriptor).getInternalName());
            }
            super.visitInsn(opcode);
        }

        private void callAgent()
        {
            visitLdcInsn(name);
            visitVarInsn(ALOAD, 0);
            visitVarInsn(ALOAD, descriptor.startsWith("()") ? 0 : 1);
            String parameters = OBJECT + "Ljava/lang/String;" + OBJECT + OBJECT;
            visitMethodInsn(INVOKESTATIC, AGENT, "returning", "(" + parameters + ")" + OBJECT,
                            false);
        }

        @Override public void visitMaxs(int stack, int locals)
        {
            super.visitMaxs(stack + 4, locals);
        }
    }
}
