package tictac.adapter;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.Scanner;

/** Makes values of a student's own types from the text of a request. */
final class Values {
    private Values() {}

    /** The rows of an array or a list are separated by semicolons, and its items by commas. */
    static Object parse(String text, Type type) {
        Type itemType = itemType(type);
        if (itemType == null) {
            return single(text, raw(type));
        }
        List<Object> items = raw(type) == LinkedList.class ? new LinkedList<>() : new ArrayList<>();
        for (String item : text.isEmpty() ? new String[0] : text.split(itemType(itemType) == null ? "," : ";", -1)) {
            items.add(parse(item, itemType));
        }
        if (!raw(type).isArray()) {
            return items;
        }
        Object array = Array.newInstance(raw(itemType), items.size());
        for (int index = 0; index < items.size(); index++) {
            Array.set(array, index, items.get(index));
        }
        return array;
    }

    /** Fills an array or a list in place where it can be, since its field may be final or its content shared. */
    @SuppressWarnings("unchecked")
    static boolean copy(Object from, Object to) {
        if (from instanceof List && (to instanceof ArrayList || to instanceof LinkedList)) {
            ((List<Object>) to).clear();
            ((List<Object>) to).addAll((List<?>) from);
            return true;
        }
        if (from == null || to == null || !from.getClass().isArray() || Array.getLength(to) != Array.getLength(from)) {
            return false;
        }
        for (int index = 0; index < Array.getLength(from); index++) {
            if (!copy(Array.get(from, index), Array.get(to, index))) {
                Array.set(to, index, Array.get(from, index));
            }
        }
        return true;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(itemType(type)), 0).getClass();
        }
        return (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    }

    /** Null for a type that holds no items. */
    private static Type itemType(Type type) {
        if (type instanceof ParameterizedType) {
            return ((ParameterizedType) type).getActualTypeArguments()[0];
        }
        return type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : raw(type).getComponentType();
    }

    private static Object single(String text, Class<?> type) {
        if (text.equals("null") && !type.isPrimitive()) {
            return null;
        }
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) constant).name().equals(text)) {
                return constant;
            }
        }
        switch (type.getSimpleName()) {
            case "char":
            case "Character":
                return text.charAt(0);
            case "boolean":
            case "Boolean":
                return Boolean.valueOf(text);
            case "int":
            case "Integer":
                return Integer.valueOf(text);
            case "byte":
                return Byte.valueOf(text);
            case "StringBuilder":
                return new StringBuilder(text);
            case "StringBuffer":
                return new StringBuffer(text);
            case "Scanner":
                return new Scanner(System.in);
            default:
                return text;
        }
    }
}
