package ordo;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/**
 * Loads a subject afresh, preferring its folders to the class path. A mutant or a swapped class
 * takes effect by standing in the first folder, and no static state outlives its trial.
 */
final class SubjectLoader extends URLClassLoader
{
    SubjectLoader(List<String> folders) throws MalformedURLException
    {
        super(new URL[0], ClassLoader.getSystemClassLoader());
        for (String folder : folders)
            addURL(new File(folder).toURI().toURL());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException
    {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null)
            return loaded;
        if (name.startsWith("java.") || findResource(name.replace('.', '/') + ".class") == null)
            return super.loadClass(name, resolve);
        return findClass(name);
    }
}
