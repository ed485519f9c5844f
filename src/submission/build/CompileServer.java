import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles one set of sources for each line of input, in memory. A request is NAME:TEXT pairs, and the reply is lines
 * of "class NAME BYTES" and "error FILE MESSAGE", then "done". Every field is in hexadecimal.
 */
public final class CompileServer {
    // No annotation processor may run student code here. Inline concatenation spares each run a costly bootstrap.
    private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-Xlint:none", "-XDstringConcat=inline");

    private CompileServer() {}

    public static void main(String[] args) throws IOException, URISyntaxException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager platform = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        System.out.println("ready");
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            System.out.println(compile(compiler, platform, request).append("done"));
        }
    }

    private static StringBuilder compile(JavaCompiler compiler, JavaFileManager platform, String request)
            throws URISyntaxException {
        List<Text> sources = new ArrayList<>();
        for (String pair : request.split(" ")) {
            String[] fields = pair.split(":", -1);
            sources.add(new Text(decode(fields[0]), decode(fields[1])));
        }
        Classes classes = new Classes(platform);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StringBuilder reply = new StringBuilder();
        boolean compiled;
        try {
            compiled = compiler.getTask(new StringWriter(), classes, diagnostics, OPTIONS, null, sources).call();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError failure) {
            compiled = false;
        }
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                JavaFileObject file = found.getSource() == null ? sources.get(0) : found.getSource();
                line(reply, "error", file.getName(), found.toString().getBytes(StandardCharsets.UTF_8));
            }
        }
        if (compiled) {
            classes.written.forEach((name, bytes) -> line(reply, "class", name, bytes.toByteArray()));
        } else if (reply.length() == 0) {
            line(reply, "error", sources.get(0).getName(), "the compiler gave up".getBytes(StandardCharsets.UTF_8));
        }
        return reply;
    }

    private static void line(StringBuilder reply, String kind, String name, byte[] content) {
        encode(encode(reply.append(kind), name.getBytes(StandardCharsets.UTF_8)), content).append('\n');
    }

    private static StringBuilder encode(StringBuilder reply, byte[] bytes) {
        reply.append(' ');
        for (byte one : bytes) {
            reply.append(Character.forDigit(one >> 4 & 15, 16)).append(Character.forDigit(one & 15, 16));
        }
        return reply;
    }

    private static String decode(String hex) {
        byte[] bytes = new byte[hex.length() / 2];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) Integer.parseInt(hex, 2 * i, 2 * i + 2, 16);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static final class Text extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Text(String name, String text) throws URISyntaxException {
            super(new URI("source", null, "/" + name, null), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A learning management system renames files, so a public class may be in a file of any name. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return wanted == Kind.SOURCE && (!simpleName.contains("-") || name.endsWith(simpleName + ".java"));
        }
    }

    private static final class Classes extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> written = new TreeMap<>();

        Classes(JavaFileManager platform) {
            super(platform);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("class:///" + written.size()), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return written.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
