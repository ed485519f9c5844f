package tictac.adapter;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Loads a student's classes afresh, which resets their statics, and turns their System.exit into Adapter.exit. */
final class Loader extends ClassLoader {
    private static final Map<String, byte[]> PATCHED = new HashMap<>();
    /** The length of each kind of constant after its tag; text has its own. */
    private static final int[] LENGTHS = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int TEXT = 1;
    private static final int CLASS = 7;
    private static final int METHOD = 10;

    private final String folder;

    Loader(String folder) {
        super(Loader.class.getClassLoader());
        this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Asking the parent first would cost a search of every module for each of the student's classes.
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : PATCHED.containsKey(path(name)) ? findClass(name) : super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String path = path(name);
        if (!PATCHED.containsKey(path)) {
            try (InputStream file = new FileInputStream(path)) {
                PATCHED.put(path, redirectExit(file.readAllBytes()));
            } catch (IOException missing) {
                throw new ClassNotFoundException(name, missing);
            }
        }
        byte[] bytes = PATCHED.get(path);
        return defineClass(name, bytes, 0, bytes.length);
    }

    private String path(String name) {
        return folder + "/" + name.replace('.', '/') + ".class";
    }

    /** Adds the adapter's class to the constant pool, and points each reference to System.exit at it. */
    private static byte[] redirectExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8);
        int[] starts = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            starts[index] = end;
            int tag = bytes[end];
            end += 1 + (tag == TEXT ? 2 + file.getChar(end + 1) : LENGTHS[tag]);
            index += LENGTHS[tag] == 8 ? 1 : 0;
        }
        for (int start : starts) {
            if (bytes[start] == METHOD
                    && named(file, starts, start + 1).equals("java/lang/System")
                    && named(file, starts, start + 3).equals("exit")) {
                file.putChar(start + 1, (char) (count + 1));
            }
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.writeByte(TEXT);
        out.writeUTF("tictac/adapter/Adapter");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }

    /** The name held by the constant whose index is at this offset. */
    private static String named(ByteBuffer file, int[] starts, int offset) {
        int text = starts[file.getChar(starts[file.getChar(offset)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
