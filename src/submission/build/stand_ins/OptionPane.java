package tictac.swing;

import java.awt.Component;
import java.awt.Container;
import java.awt.HeadlessException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import javax.swing.AbstractButton;
import javax.swing.Icon;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;

/** JOptionPane's dialogs, on the console. A message is printed and waits for nothing; a question reads one line. */
public final class OptionPane {
    private OptionPane() {}

    public static void showMessageDialog(Component parent, Object message) {
        show(null, message);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int kind) {
        show(title, message);
    }

    public static void showMessageDialog(Component parent, Object message, String title, int kind, Icon icon) {
        show(title, message);
    }

    public static String showInputDialog(Object message) {
        return showInputDialog(null, message, null, 0);
    }

    public static String showInputDialog(Component parent, Object message) {
        return showInputDialog(message);
    }

    public static String showInputDialog(Object message, Object initial) {
        return showInputDialog(null, message, initial);
    }

    public static String showInputDialog(Component parent, Object message, Object initial) {
        return (String) showInputDialog(parent, message, null, 0, null, null, initial);
    }

    public static String showInputDialog(Component parent, Object message, String title, int kind) {
        return (String) showInputDialog(parent, message, title, kind, null, null, null);
    }

    public static Object showInputDialog(
            Component parent, Object message, String title, int kind, Icon icon, Object[] choices, Object initial) {
        if (choices != null) {
            int chosen = choose(title, message, choices);
            return chosen == JOptionPane.CLOSED_OPTION ? null : choices[chosen];
        }
        show(title, message);
        String line = readLine();
        return "".equals(line) && initial != null ? initial.toString() : line;
    }

    public static int showConfirmDialog(Component parent, Object message) {
        return showConfirmDialog(parent, message, null, JOptionPane.YES_NO_CANCEL_OPTION);
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int buttons) {
        if (buttons == JOptionPane.DEFAULT_OPTION) {
            show(title, message);
            return JOptionPane.OK_OPTION;
        }
        while (true) {
            show(title, text(message).stripTrailing() + " (y/n)");
            String line = readLine();
            if (line == null) {
                return JOptionPane.CLOSED_OPTION;
            } else if (line.trim().matches("(?i)y|yes|ok")) {
                return JOptionPane.YES_OPTION;
            } else if (line.trim().matches("(?i)n|no")) {
                return buttons == JOptionPane.OK_CANCEL_OPTION ? JOptionPane.CANCEL_OPTION : JOptionPane.NO_OPTION;
            }
        }
    }

    public static int showConfirmDialog(Component parent, Object message, String title, int buttons, int kind) {
        return showConfirmDialog(parent, message, title, buttons);
    }

    public static int showConfirmDialog(
            Component parent, Object message, String title, int buttons, int kind, Icon icon) {
        return showConfirmDialog(parent, message, title, buttons);
    }

    public static int showOptionDialog(Component parent, Object message, String title, int buttons, int kind,
            Icon icon, Object[] choices, Object initial) {
        return choices == null ? showConfirmDialog(parent, message, title, buttons) : choose(title, message, choices);
    }

    /** A window takes no answer but those that it offers, so any other brings the question again. */
    private static int choose(String title, Object message, Object[] choices) {
        String[] labels = new String[choices.length];
        boolean isNumbered = true;
        for (int i = 0; i < choices.length; i++) {
            labels[i] = text(choices[i]).trim();
            // A second number beside one that names a square would give the square two names.
            isNumbered &= !labels[i].matches("[\\d\\W]*\\d[\\d\\W]*");
        }
        while (true) {
            show(title, message);
            show(null, isNumbered ? numbered(labels) : "Type " + String.join(" or ", labels));
            String line = readLine();
            if (line == null) {
                return JOptionPane.CLOSED_OPTION;
            }
            for (int i = 0; i < labels.length; i++) {
                if (line.trim().equalsIgnoreCase(labels[i]) || isNumbered && line.trim().equals("" + (i + 1))) {
                    return i;
                }
            }
        }
    }

    private static String numbered(String[] labels) {
        StringBuilder menu = new StringBuilder();
        for (int i = 0; i < labels.length; i++) {
            menu.append(i == 0 ? "" : "\n").append(i + 1).append(") ").append(labels[i]);
        }
        return menu.toString();
    }

    private static void show(String title, Object message) {
        System.out.println((title == null || title.isEmpty() ? "" : title + "\n") + text(message));
        System.out.flush();
    }

    private static String text(Object message) {
        if (message instanceof Object[]) {
            StringBuilder lines = new StringBuilder();
            for (Object part : (Object[]) message) {
                lines.append(text(part)).append('\n');
            }
            return lines.toString();
        }
        String text = message instanceof Component ? textOf((Component) message) : message == null ? "" : message.toString();
        if (!text.regionMatches(true, 0, "<html>", 0, 6)) {
            return text;
        }
        String lines = text.replaceAll("(?i)<(br|hr|/tr|/p|/div|/h\\d)\\b[^>]*>", "\n").replaceAll("(?i)</t[dh]>", "|");
        return lines.replaceAll("<[^>]*>", "").replace("&nbsp;", " ");
    }

    private static String textOf(Component part) {
        if (part instanceof JTextField || part instanceof AbstractButton || part instanceof JComboBox) {
            throw new HeadlessException("a dialog with fields or buttons of its own needs a screen");
        } else if (part instanceof JLabel) {
            return text(((JLabel) part).getText());
        } else if (part instanceof JTextComponent) {
            return ((JTextComponent) part).getText();
        } else if (part instanceof JScrollPane) {
            return text(((JScrollPane) part).getViewport().getView());
        }
        return part instanceof Container ? text(((Container) part).getComponents()) : "";
    }

    /** Reads no further than the line, which leaves the rest for the student's own Scanner. Null means Cancel. */
    private static String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next = System.in.read(); next != '\n'; next = System.in.read()) {
                if (next < 0) {
                    return null;
                }
                line.write(next);
            }
        } catch (IOException closed) {
            return null;
        }
        return line.toString(StandardCharsets.UTF_8);
    }
}
