package hunting;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles and calls many programs in one JVM. A request is a line of words between tabs. It judges nothing. */
public final class Probe {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES =
            COMPILER.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    private static final Deque<String> TYPED = new ArrayDeque<>();
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    private static URLClassLoader loader;
    private static List<String> watched = List.of();
    private static long ticks;
    private static long began;

    /** An Error, so that a program's own catch lets it through. */
    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop(String why) {
            super(why);
        }
    }

    /** Gives one line a read, and first notes the watched fields. */
    private static final class Keyboard extends InputStream {
        @Override
        public int read() {
            throw new Stop("crash");
        }

        @Override
        public int read(byte[] to, int at, int most) {
            if (TYPED.isEmpty()) throw new Stop("waiting");
            note();
            byte[] line = (TYPED.remove() + "\n").getBytes(StandardCharsets.UTF_8);
            System.arraycopy(line, 0, to, at, line.length);
            return line.length;
        }
    }

    /** Every loop calls this. It ends a hang and spares the JVM. The clock is for a loop that grows a string. */
    public static boolean tick() {
        if (++ticks > 300_000 || PRINTED.size() > 4_000_000) throw new Stop("hang");
        if (ticks == 1) began = CLOCK.getCurrentThreadCpuTime();
        if (ticks % 1024 == 0 && CLOCK.getCurrentThreadCpuTime() - began > 1_000_000_000L) throw new Stop("hang");
        return true;
    }

    public static void exit(int code) {
        throw new Stop("ok");
    }

    public static void main(String[] args) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setIn(new Keyboard());
        System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            ticks = 0;
            PRINTED.reset();
            replies.println(reply(Arrays.asList(line.split("\t", -1))).replace('\n', '\u0003').replace("\r", ""));
        }
    }

    private static String reply(List<String> words) {
        try {
            return "ok\t" + obey(words.get(0), words.subList(1, words.size()));
        } catch (Exception | Error thrown) {
            Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            note();
            String status = cause instanceof Stop ? cause.getMessage() : "crash";
            return status + "\t" + PRINTED.toString(StandardCharsets.UTF_8);
        }
    }

    private static Object obey(String verb, List<String> words) throws Exception {
        switch (verb) {
            case "compile": return compile(words.get(0), words.subList(1, words.size()));
            case "load": return load(words.get(0));
            case "watch": return watched = words;
            case "type": return TYPED.addAll(words);
            case "main": return run(words.get(0), words.subList(1, words.size()));
            case "call": return call(words.get(0), words.get(1), words.subList(2, words.size()));
            case "get": return shown(field(words.get(0), words.get(1)).get(null));
            case "set": return set(field(words.get(0), words.get(1)), words.get(2));
            case "entries": return entries(words.get(0));
            case "forget": return memory(words.get(0)).removeIf(entry -> true);
            case "plant": return plant(words.get(0), Integer.parseInt(words.get(1)));
            default: throw new IllegalArgumentException(verb);
        }
    }

    private static boolean compile(String into, List<String> names) {
        List<String> options = List.of("-d", into, "-proc:none", "-nowarn");
        var units = FILES.getJavaFileObjectsFromStrings(names);
        return COMPILER.getTask(null, FILES, found -> { }, options, null, units).call();
    }

    private static String load(String folder) throws IOException {
        if (loader != null) loader.close();
        loader = new URLClassLoader(new URL[] {new File(folder).toURI().toURL()}, Probe.class.getClassLoader());
        TYPED.clear();
        watched = List.of();
        return "";
    }

    private static String run(String type, List<String> args) throws Exception {
        Method main = loader.loadClass(type).getMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) args.toArray(new String[0]));
        note();
        return PRINTED.toString(StandardCharsets.UTF_8);
    }

    private static void note() {
        for (int i = 0; i < watched.size(); i += 2) {
            String value;
            try {
                value = shown(field(watched.get(i), watched.get(i + 1)).get(null));
            } catch (ReflectiveOperationException | LinkageError unreadable) {
                value = "";
            }
            System.out.print("\u0001" + value + "\u0002");
        }
    }

    private static Object call(String type, String name, List<String> words) throws Exception {
        for (Class<?> owner = loader.loadClass(type); owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (!method.getName().equals(name)) continue;
                Object[] args = new Object[words.size()];
                Arrays.setAll(args, i -> parsed(method.getParameterTypes()[i], words.get(i)));
                method.setAccessible(true);
                return method.invoke(null, args);
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Field field(String type, String name) throws ReflectiveOperationException {
        for (Class<?> owner = loader.loadClass(type); owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                field.setAccessible(true);
                if (field.getName().equals(name)) return field;
            }
        }
        throw new NoSuchFieldException(name);
    }

    private static String set(Field field, String text) throws IllegalAccessException {
        field.set(null, parsed(field.getType(), text));
        return "";
    }

    private static Object parsed(Class<?> type, String text) {
        if (type == int.class) return Integer.parseInt(text);
        if (type == boolean.class) return Boolean.parseBoolean(text);
        if (type == char.class) return text.charAt(0);
        if (type == char[].class) return text.toCharArray();
        if (type != char[][].class) return text;
        return Arrays.stream(text.split("/")).map(String::toCharArray).toArray(char[][]::new);
    }

    private static String shown(Object value) {
        if (value instanceof char[][]) {
            return String.join("", Arrays.stream((char[][]) value).map(String::new).toArray(String[]::new));
        }
        if (value instanceof int[][]) return Arrays.deepToString((int[][]) value);
        return String.valueOf(value instanceof List ? ((List<?>) value).size() : value);
    }

    private static List<?> memory(String type) throws ReflectiveOperationException {
        return (List<?>) field(type, "memory").get(null);
    }

    private static Object part(Object entry, String name) throws ReflectiveOperationException {
        return entry.getClass().getField(name).get(entry);
    }

    private static String entries(String type) throws ReflectiveOperationException {
        List<String> lines = new ArrayList<>();
        for (Object entry : memory(type)) {
            lines.add(part(entry, "TTTState") + "|" + shown(part(entry, "defensiveOppsArray"))
                    + "|" + shown(part(entry, "offensiveOppsArray")));
        }
        return String.join("\n", lines);
    }

    /** Makes one square the best in the newest entry. */
    private static String plant(String type, int square) throws ReflectiveOperationException {
        Object entry = memory(type).get(memory(type).size() - 1);
        for (String name : List.of("defensiveOppsArray", "offensiveOppsArray")) {
            int[][] array = (int[][]) part(entry, name);
            array[square / array.length][square % array.length] = name.startsWith("d") ? 5000 : 3000;
        }
        return "";
    }
}
