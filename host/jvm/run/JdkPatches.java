package ordo.patches;

import static org.objectweb.asm.Opcodes.*;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ordo.run.Agent;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;

/** Makes the JDK tell `Inputs` of each file, folder, variable, process and connection. */
public final class JdkPatches implements ClassFileTransformer
{
    /** Says which methods of a class are to start with a call of `Inputs.used(kind, value)`. */
    private static final class Watch
    {
        final String type, methods, kind;
        /** The number of the local variable that holds the value, or else a text. */
        final Object value;

        Watch(String type, String methods, String kind, Object value)
        {
            this.type = type;
            this.methods = methods;
            this.kind = kind;
            this.value = value;
        }
    }

    private static final String PROVIDER = "sun/nio/fs/UnixFileSystemProvider";
    private static final String OF_PATH = "\\(Ljava/nio/file/Path;.*";
    private static final String CONNECTS = "it opens a connection";
    private static final List<Watch> WATCHES = Arrays.asList(
        new Watch("java/io/FileInputStream", "<init>\\(Ljava/io/File;.*", "file", 1),
        new Watch("java/io/RandomAccessFile", "<init>\\(Ljava/io/File;.*", "file", 1),
        new Watch("java/io/File", "(length|lastModified)\\(.*", "file", 0),
        new Watch("java/io/File", "(exists|isFile|isDirectory|canRead)\\(.*", "exists", 0),
        new Watch("java/io/File", "(list|listFiles)\\(.*", "folder", 0),
        new Watch(PROVIDER, "(new.*Channel|copy|move|readAttributes.*)" + OF_PATH, "file", 1),
        new Watch(PROVIDER, "(checkAccess|exists|is[A-Z].*)" + OF_PATH, "exists", 1),
        new Watch(PROVIDER, "newDirectoryStream" + OF_PATH, "folder", 1),
        new Watch("java/lang/ProcessEnvironment$StringEnvironment",
                  "(get|containsKey)\\(Ljava/lang/Object;.*", "variable", 1),
        new Watch("java/lang/ProcessImpl", "start\\(.*", "unseen", "it starts a process"),
        new Watch("java/net/Socket", "connect\\(.*", "unseen", CONNECTS),
        new Watch("java/net/DatagramSocket", "send\\(.*", "unseen", CONNECTS),
        new Watch("sun/nio/ch/Net", "connect\\(.*", "unseen", CONNECTS));

    public JdkPatches(Instrumentation instrumentation) throws Exception
    {
        instrumentation.addTransformer(this, true);
        Set<Class<?>> types = new LinkedHashSet<>();
        for (Watch watch : WATCHES)
            types.add(Class.forName(watch.type.replace('/', '.'), false, null));
        instrumentation.retransformClasses(types.toArray(new Class<?>[ 0 ]));
    }

    private static boolean isWatched(String type)
    {
        for (Watch watch : WATCHES) {
            if (watch.type.equals(type))
                return true;
        }
        return false;
    }

    @Override
    public byte[] transform(ClassLoader loader, String type, Class<?> redefined,
                            ProtectionDomain domain, byte[] bytes)
    {
        // While the JDK first loads a class, any work here might need that very class.
        if (redefined == null || !isWatched(type))
            return null;
        try {
            return Patches.rewrite(bytes, (reader, writer) -> new Watching(writer, type));
        } catch (Throwable failure) {
            Agent.warn(failure);
            return null;
        }
    }

    private static final class Watching extends ClassVisitor
    {
        private final String type;

        Watching(ClassVisitor writer, String type)
        {
            super(ASM9, writer);
            this.type = type;
        }

        @Override
        public MethodVisitor visitMethod(int access, String name, String descriptor,
                                         String signature, String[] thrown)
        {
            MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
            for (Watch watch : WATCHES) {
                boolean hasValue = watch.value instanceof String || (access & ACC_STATIC) == 0;
                if (watch.type.equals(type) && (name + descriptor).matches(watch.methods) &&
                    hasValue)
                    return new CallOnEntry(code, watch);
            }
            return code;
        }
    }

    private static final class CallOnEntry extends MethodVisitor
    {
        private final Watch watch;

        CallOnEntry(MethodVisitor code, Watch watch)
        {
            super(ASM9, code);
            this.watch = watch;
        }

        @Override public void visitCode()
        {
            super.visitCode();
            visitLdcInsn(watch.kind);
            if (watch.value instanceof Integer)
                visitVarInsn(ALOAD, (Integer)watch.value);
            else
                visitLdcInsn(watch.value);
            visitMethodInsn(INVOKESTATIC, "ordo/run/Inputs", "used",
                            "(Ljava/lang/String;Ljava/lang/Object;)V", false);
        }

        @Override public void visitMaxs(int stack, int locals)
        {
            super.visitMaxs(stack + 2, locals);
        }
    }
}
