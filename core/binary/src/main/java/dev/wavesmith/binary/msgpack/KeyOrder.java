package dev.wavesmith.binary.msgpack;

import java.util.Comparator;

/** The order of a map's keys: integers, then strings. */
enum KeyOrder implements Comparator<Node> {
    INSTANCE;

    @Override
    public int compare(Node left, Node right) {
        if (left instanceof Node.Int number) {
            return right instanceof Node.Int other ? Long.compare(number.value(), other.value()) : -1;
        }
        return right instanceof Node.Int ? 1 : left.asString().compareTo(right.asString());
    }
}
