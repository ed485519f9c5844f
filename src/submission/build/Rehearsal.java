import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.stream.Collectors;

/** Uses the parts of Java's library that a console game uses, so that the runtime can list their classes. */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Files.write(Paths.get("board"), List.of("3 X", "---"));
        List<String> lines = new ArrayList<>(Files.readAllLines(Paths.get("board")));
        try (Scanner words = new Scanner(new File("board"));
                BufferedReader reader = new BufferedReader(new FileReader("board"))) {
            System.out.printf("%2d %s %c%n", words.nextInt(), words.nextLine(), reader.readLine().charAt(0));
        }
        lines.add(new BufferedReader(new InputStreamReader(System.in)).readLine() + new Random().nextInt());
        lines.sort(Comparator.comparingInt(line -> line.split("\\s+").length));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)), true);
        out.println(new ArrayDeque<>(new LinkedList<>(lines)).stream().map(String::trim).collect(Collectors.joining()));
    }
}
