package tictac.adapter;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads, writes and calls the members of a student's classes, private and inherited ones too. */
final class Mirror {
    private final ClassLoader loader;
    /** One object of each class, for members that are not static. */
    private final Map<Class<?>, Object> instances = new HashMap<>();
    /** By the path of each field. */
    private final Map<String, Snapshot> snapshots = new HashMap<>();

    Mirror(ClassLoader loader) {
        this.loader = loader;
    }

    /** Each member as its kind, name, declaring class, type, whether static, whether final, and its parameters. */
    List<Object> inspect(String className) throws ClassNotFoundException {
        List<Object> members = new ArrayList<>();
        Class<?> subject = Class.forName(className, false, loader);
        for (Class<?> type = subject; type != null && type.getClassLoader() == loader; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                String kind = field.isEnumConstant() ? "constant" : "field";
                members.add(member(kind, field.getName(), type, field.getGenericType(), field.getModifiers(), new Class<?>[0]));
            }
            for (Method method : type.getDeclaredMethods()) {
                members.add(member("method", method.getName(), type, method.getReturnType(), method.getModifiers(), method.getParameterTypes()));
            }
        }
        for (Constructor<?> constructor : subject.getDeclaredConstructors()) {
            members.add(member("method", "new", subject, subject, 0, constructor.getParameterTypes()));
        }
        return members;
    }

    private static Object member(String kind, String name, Class<?> owner, Type type, int modifiers, Class<?>[] parameters) {
        return new Object[] {
            kind, name, owner.getName(), type.getTypeName(), Modifier.isStatic(modifiers), Modifier.isFinal(modifiers), names(parameters)
        };
    }

    private static String names(Class<?>[] types) {
        List<String> names = new ArrayList<>();
        for (Class<?> type : types) {
            names.add(type.getTypeName());
        }
        return String.join(",", names);
    }

    /** A path is a class, then fields or list indices, separated by #. A field of an array is that of each item. */
    Object get(String path) throws ReflectiveOperationException {
        String[] steps = path.split("#");
        return follow(steps, steps.length);
    }

    private Object follow(String[] steps, int count) throws ReflectiveOperationException {
        Object value = Class.forName(steps[0], false, loader);
        for (int step = 1; step < count; step++) {
            if (value instanceof List) {
                value = ((List<?>) value).get(Integer.parseInt(steps[step]));
            } else {
                value = read(value, steps[step]);
            }
        }
        return value;
    }

    private Object read(Object holder, String name) throws ReflectiveOperationException {
        if (!(holder instanceof Object[])) {
            Field field = field(holder, name);
            return field.get(target(holder, field.getModifiers()));
        }
        List<Object> values = new ArrayList<>();
        for (Object item : (Object[]) holder) {
            values.add(item == null ? null : read(item, name));
        }
        return values;
    }

    void set(String path, String text) throws ReflectiveOperationException {
        String[] steps = path.split("#");
        write(follow(steps, steps.length - 1), steps[steps.length - 1], text);
    }

    private void write(Object holder, String name, String text) throws ReflectiveOperationException {
        if (holder instanceof Object[]) {
            Object[] items = (Object[]) holder;
            String[] texts = text.split(holder instanceof Object[][] ? ";" : ",", -1);
            if (texts.length != items.length) {
                throw new IllegalArgumentException("its array of objects has another size");
            }
            for (int index = 0; index < items.length; index++) {
                write(items[index], name, texts[index]);
            }
            return;
        }
        Field field = field(holder, name);
        Object target = target(holder, field.getModifiers());
        Object value = Values.parse(text, field.getGenericType());
        if (!Values.copy(value, field.get(target))) {
            field.set(target, value);
        }
    }

    /** Gives a field a new object of its own type, made with the number if a constructor takes one. */
    void make(String path, int number) throws ReflectiveOperationException {
        String[] steps = path.split("#");
        Object holder = follow(steps, steps.length - 1);
        Field field = field(holder, steps[steps.length - 1]);
        Class<?> type = field.getType();
        boolean takesNumber = false;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            takesNumber |= names(constructor.getParameterTypes()).equals("int");
        }
        call(new String[] {"call", type.getName(), "new", takesNumber ? "int" : "", Integer.toString(number)});
        field.set(target(holder, field.getModifiers()), instances.get(type));
    }

    /** Keeps what a field holds now, and gives a digest of it. */
    int note(String path) throws ReflectiveOperationException {
        String[] steps = path.split("#");
        Object holder = follow(steps, steps.length - 1);
        Field field = field(holder, steps[steps.length - 1]);
        snapshots.put(path, new Snapshot(loader, field, target(holder, field.getModifiers())));
        return snapshots.get(path).digest();
    }

    /** Puts back each field that was noted. */
    void rewind() throws IllegalAccessException {
        for (Snapshot snapshot : snapshots.values()) {
            snapshot.restore();
        }
    }

    /** Like call, where the arguments are those of many calls. */
    List<Object> each(String[] request) throws ReflectiveOperationException {
        int count = request[3].split(",").length;
        List<Object> returned = new ArrayList<>();
        for (int start = 4; start < request.length; start += count) {
            String[] one = Arrays.copyOf(request, 4 + count);
            System.arraycopy(request, start, one, 4, count);
            returned.add(call(one));
        }
        return returned;
    }

    /** The request holds the class, the method's name, its parameter types, then the arguments. */
    Object call(String[] request) throws ReflectiveOperationException {
        Class<?> subject = Class.forName(request[1], false, loader);
        boolean constructs = request[2].equals("new");
        for (Class<?> type = subject; type != null; type = type.getSuperclass()) {
            for (Executable found : constructs ? subject.getDeclaredConstructors() : type.getDeclaredMethods()) {
                if ((constructs || found.getName().equals(request[2])) && names(found.getParameterTypes()).equals(request[3])) {
                    Object[] arguments = new Object[found.getParameterCount()];
                    for (int index = 0; index < arguments.length; index++) {
                        arguments[index] = Values.parse(request[4 + index], found.getParameterTypes()[index]);
                    }
                    found.setAccessible(true);
                    if (constructs) {
                        instances.put(subject, ((Constructor<?>) found).newInstance(arguments));
                        return null;
                    }
                    return ((Method) found).invoke(target(subject, found.getModifiers()), arguments);
                }
            }
        }
        throw new NoSuchMethodException(request[2]);
    }

    private static Field field(Object holder, String name) throws NoSuchFieldException {
        for (Class<?> type = holder instanceof Class ? (Class<?>) holder : holder.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new NoSuchFieldException(name);
    }

    private Object target(Object holder, int modifiers) throws ReflectiveOperationException {
        if (Modifier.isStatic(modifiers) || !(holder instanceof Class)) {
            return holder;
        }
        if (!instances.containsKey(holder)) {
            Constructor<?> constructor = ((Class<?>) holder).getDeclaredConstructor();
            constructor.setAccessible(true);
            instances.put((Class<?>) holder, constructor.newInstance());
        }
        return instances.get(holder);
    }
}
