package ordo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** `Unpack JAR FOLDER`: unpacks a jar. The JDK's `jar x` would not notice that one is truncated. */
public final class Unpack
{
    private static final long MOST_BYTES = 4L << 30;

    public static void main(String[] arguments)
    {
        try (ZipFile jar = new ZipFile(arguments[0])) {
            if (jar.stream().mapToDouble(ZipEntry::getSize).sum() > MOST_BYTES)
                throw new IOException("it unpacks to more than 4 GiB");
            for (ZipEntry entry : Collections.list(jar.entries()))
                unpack(jar, entry, Paths.get(arguments[1]).normalize());
        } catch (IOException | IllegalArgumentException failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }

    private static void unpack(ZipFile jar, ZipEntry entry, Path folder) throws IOException
    {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!target.startsWith(folder))
            throw new IOException(entry.getName() + " lies outside the jar's own folder");
        Files.createDirectories(entry.isDirectory() ? target : target.getParent());
        if (entry.isDirectory())
            return;
        try (CheckedInputStream bytes =
                 new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
            Files.copy(bytes, target, StandardCopyOption.REPLACE_EXISTING);
            if (bytes.getChecksum().getValue() != entry.getCrc())
                throw new IOException(entry.getName() + " has a wrong checksum");
        }
    }
}
