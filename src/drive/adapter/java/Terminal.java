package tictac.adapter;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The student's System.in and System.out for one case. It also notes each state of the board that it sees go by. */
final class Terminal {
    private static final int MOST_KEPT = 256 * 1024;
    private static final int MOST_BOARDS = 400;

    private final Mirror mirror;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final List<String> boards = new ArrayList<>();
    private long allowance;
    private String board = "";
    private String memory = "";
    private boolean looking;

    final OutputStream screen = new OutputStream() {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            printed.write(bytes, start, Math.min(length, Math.max(0, MOST_KEPT - printed.size())));
            allowance -= length;
            while (allowance < 0) {
                Adapter.suspend("flooded", null);
            }
            if (length > 0 && bytes[start + length - 1] == '\n') {
                look();
            }
        }
    };

    final InputStream keyboard = new InputStream() {
        private byte[] typed = new byte[0];
        private int next;

        @Override
        public int read() {
            byte[] one = new byte[1];
            read(one, 0, 1);
            return one[0] & 255;
        }

        @Override
        public int read(byte[] into, int start, int length) {
            while (length > 0 && available() == 0) {
                typed = Adapter.suspend("waiting", null).getBytes(StandardCharsets.UTF_8);
                next = 0;
            }
            int count = Math.min(length, available());
            System.arraycopy(typed, next, into, start, count);
            next += count;
            return count;
        }

        @Override
        public int available() {
            return typed.length - next;
        }
    };

    Terminal(Mirror mirror, int allowance) {
        this.mirror = mirror;
        this.allowance = allowance;
    }

    void watch(String boardField, String memoryField) {
        board = boardField;
        memory = memoryField;
    }

    /** Adds what was printed and seen since the last reply. */
    void report(StringBuilder reply) {
        look();
        Object remembered = peek(memory);
        reply.append(",\"remembered\":").append(remembered instanceof Collection ? ((Collection<?>) remembered).size() : null);
        reply.append(",\"boards\":[").append(String.join(",", boards)).append("],\"printed\":");
        Json.write(reply, new String(printed.toByteArray(), StandardCharsets.UTF_8), 0);
        boards.clear();
        printed.reset();
    }

    private void look() {
        Object seen = peek(board);
        if (seen != null && boards.size() < MOST_BOARDS) {
            String text = Json.write(new StringBuilder(), seen, 0).toString();
            if (boards.isEmpty() || !boards.get(boards.size() - 1).equals(text)) {
                boards.add(text);
            }
        }
    }

    /** Reading a field may initialise its class, which may print, which would look again. */
    private Object peek(String field) {
        if (field.isEmpty() || looking) {
            return null;
        }
        looking = true;
        try {
            return mirror.get(field);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError notThereYet) {
            return null;
        } finally {
            looking = false;
        }
    }
}
