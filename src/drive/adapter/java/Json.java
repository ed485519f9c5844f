package tictac.adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;

/** Writes any value as JSON, to a bounded depth and length. A student's object becomes its fields. */
final class Json {
    private static final int DEEPEST = 5;
    private static final int LONGEST = 2_000_000;

    private Json() {}

    static StringBuilder write(StringBuilder out, Object value, int depth) {
        if (value == null || depth > DEEPEST || out.length() > LONGEST) {
            return out.append("null");
        }
        if (value instanceof Boolean || value instanceof Integer || value instanceof Long || value instanceof Short) {
            return out.append(value);
        }
        if (value instanceof Collection) {
            return write(out, ((Collection<?>) value).toArray(), depth);
        }
        if (value.getClass().isArray()) {
            out.append('[');
            for (int index = 0; index < Array.getLength(value) && out.length() <= LONGEST; index++) {
                write(index > 0 ? out.append(',') : out, Array.get(value, index), depth + 1);
            }
            return out.append(']');
        }
        if (value instanceof Enum) {
            return string(out, ((Enum<?>) value).name());
        }
        return value.getClass().getClassLoader() instanceof Loader ? fields(out, value, depth) : string(out, value.toString());
    }

    private static StringBuilder fields(StringBuilder out, Object value, int depth) {
        String separator = "";
        out.append('{');
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!field.isSynthetic() && !(Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers()))) {
                field.setAccessible(true);
                string(out.append(separator), field.getName()).append(':');
                separator = ",";
                try {
                    write(out, field.get(value), depth + 1);
                } catch (IllegalAccessException closed) {
                    out.append("null");
                }
            }
        }
        return out.append('}');
    }

    private static StringBuilder string(StringBuilder out, String text) {
        out.append('"');
        for (int index = 0; index < Math.min(text.length(), LONGEST); index++) {
            char one = text.charAt(index);
            if (one < ' ' || one == '"' || one == '\\') {
                out.append("\\u00").append(Character.forDigit(one >> 4, 16)).append(Character.forDigit(one & 15, 16));
            } else {
                out.append(one);
            }
        }
        return out.append('"');
    }
}
