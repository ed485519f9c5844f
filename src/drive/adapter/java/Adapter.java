package tictac.adapter;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets the grader look into a student's classes. It reports what happened, and knows nothing of tic-tac-toe.
 *
 * <p>A request is one line of tab-separated fields, and its reply is one line of JSON. Student code runs on the thread
 * that read the request. When that code waits for input or exits, the same thread replies and reads the next request,
 * so no call needs a second thread or a guess at whether it has finished.
 */
public final class Adapter implements Runnable {
    private static final BufferedReader REQUESTS =
            new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final int MOST_FRAMES = 6;

    private static Mirror mirror;
    private static Terminal terminal;

    private final String[] firstRequest;

    private Adapter(String[] firstRequest) {
        this.firstRequest = firstRequest;
    }

    public static void main(String[] args) {
        // A game that is stopped for hanging may already be over, which only its last board can show.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                reply("gone", null);
            }
        });
        new Adapter(nextRequest()).run();
    }

    @Override
    public void run() {
        for (String[] request = firstRequest; ; request = nextRequest()) {
            answer(request);
        }
    }

    /** Stands in for System.exit in the student's classes. */
    public static void exit(int status) {
        while (true) {
            suspend("exited", status);
        }
    }

    /** Replies from inside student code, and serves requests until one brings input. */
    static String suspend(String status, Object value) {
        reply(status, value);
        while (true) {
            String[] request = nextRequest();
            if (request[0].equals("send")) {
                return request[1].replace('\u001e', '\n');
            }
            if (request[0].equals("fresh")) {
                // Student code may catch anything that is thrown at it, so its thread is left asleep instead.
                new Thread(new Adapter(request), "main").start();
                while (true) {
                    LockSupport.park();
                }
            }
            answer(request);
        }
    }

    private static void answer(String[] request) {
        try {
            reply("ok", perform(request));
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            reply("threw", describe(thrown.getCause() == null ? thrown : thrown.getCause()));
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError failure) {
            reply("unreachable", failure.toString());
        }
    }

    private static Object perform(String[] request) throws ReflectiveOperationException, IOException {
        switch (request[0]) {
            case "fresh":
                System.setProperty("tictac.size", request[2]);
                mirror = new Mirror(new Loader(request[1]));
                terminal = new Terminal(mirror, Integer.parseInt(request[3]));
                System.setIn(terminal.keyboard);
                System.setOut(new PrintStream(terminal.screen, true, "UTF-8"));
                System.setErr(System.out);
                return null;
            case "inspect":
                return mirror.inspect(request[1]);
            case "get":
                return mirror.get(request[1]);
            case "set":
                mirror.set(request[1], request[2]);
                return null;
            case "make":
                mirror.make(request[1], Integer.parseInt(request[2]));
                return null;
            case "note":
                return mirror.note(request[1]);
            case "rewind":
                mirror.rewind();
                return null;
            case "watch":
                terminal.watch(request[1], request[2]);
                return null;
            case "call":
                return mirror.call(request);
            case "each":
                return mirror.each(request);
            default:
                throw new IllegalStateException("nothing is waiting for " + request[0]);
        }
    }

    private static String describe(Throwable thrown) {
        StringBuilder text = new StringBuilder(thrown.getClass().getName());
        if (thrown.getMessage() != null) {
            text.append(": ").append(thrown.getMessage(), 0, Math.min(300, thrown.getMessage().length()));
        }
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().matches("tictac\\.(adapter|swing|pauses)\\..*") && shown++ < MOST_FRAMES) {
                text.append("\n    at ").append(frame);
            }
        }
        return text.toString();
    }

    private static String[] nextRequest() {
        try {
            String line = REQUESTS.readLine();
            if (line != null) {
                return line.split("\t", -1);
            }
        } catch (IOException closed) {
            // The grader has gone, as it has at the end of input.
        }
        Runtime.getRuntime().halt(0);
        throw new AssertionError();
    }

    private static void reply(String status, Object value) {
        StringBuilder line = new StringBuilder("\n@tictac {\"status\":\"").append(status).append("\",\"value\":");
        Json.write(line, value, 0);
        if (terminal != null) {
            terminal.report(line);
        }
        try {
            REPLIES.write(line.append("}\n").toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException closed) {
            Runtime.getRuntime().halt(0);
        }
    }
}
