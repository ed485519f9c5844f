package tictac.adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a field and all that it reaches held at one moment. It is put back in place, since any of it may be shared. */
final class Snapshot {
    private interface Step {
        void undo() throws IllegalAccessException;
    }

    private final ClassLoader students;
    private final List<Step> steps = new ArrayList<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final StringBuilder contents = new StringBuilder();

    Snapshot(ClassLoader students, Field field, Object target) throws IllegalAccessException {
        this.students = students;
        note(field, target);
    }

    /** Differs from another snapshot's where anything in them does. */
    int digest() {
        return contents.toString().hashCode();
    }

    void restore() throws IllegalAccessException {
        for (Step step : steps) {
            step.undo();
        }
    }

    private void note(Field field, Object target) throws IllegalAccessException {
        field.setAccessible(true);
        Object value = field.get(target);
        if (!Modifier.isFinal(field.getModifiers())) {
            steps.add(() -> field.set(target, value));
        }
        note(value);
    }

    private void note(Object value) throws IllegalAccessException {
        if (value == null || value instanceof Comparable && !isMutable(value)) {
            contents.append(value).append(',');
        } else if (seen.add(value)) {
            for (Object item : open(value)) {
                note(item);
            }
            contents.append(';');
        }
    }

    private boolean isMutable(Object value) {
        return value instanceof StringBuilder || value instanceof StringBuffer || isOwn(value.getClass()) && !(value instanceof Enum);
    }

    private boolean isOwn(Class<?> type) {
        return type != null && type.getClassLoader() == students;
    }

    /** Notes how to put one container back, and gives what it holds. One that has not changed may not allow changes. */
    @SuppressWarnings("unchecked")
    private Collection<?> open(Object value) throws IllegalAccessException {
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                int place = index;
                items.add(Array.get(value, place));
                steps.add(() -> Array.set(value, place, items.get(place)));
            }
        } else if (value instanceof Map) {
            Map<Object, Object> map = (Map<Object, Object>) value;
            Map<Object, Object> entries = new LinkedHashMap<>(map);
            items.addAll(entries.keySet());
            items.addAll(entries.values());
            steps.add(() -> {
                if (!entries.equals(map)) {
                    map.clear();
                    map.putAll(entries);
                }
            });
        } else if (value instanceof Collection) {
            Collection<Object> collection = (Collection<Object>) value;
            items.addAll(collection);
            steps.add(() -> {
                if (!items.equals(new ArrayList<>(collection))) {
                    collection.clear();
                    collection.addAll(items);
                }
            });
        } else if (value instanceof BitSet) {
            BitSet bits = (BitSet) ((BitSet) value).clone();
            items.add(bits.toString());
            steps.add(() -> ((BitSet) value).clear());
            steps.add(() -> ((BitSet) value).or(bits));
        } else if (value instanceof StringBuilder) {
            items.add(value.toString());
            steps.add(() -> ((StringBuilder) value).replace(0, Integer.MAX_VALUE, (String) items.get(0)));
        } else if (value instanceof StringBuffer) {
            items.add(value.toString());
            steps.add(() -> ((StringBuffer) value).replace(0, Integer.MAX_VALUE, (String) items.get(0)));
        }
        for (Class<?> type = value.getClass(); isOwn(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    note(field, value);
                }
            }
        }
        return items;
    }
}
