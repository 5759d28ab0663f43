package dev.wavesmith.ir;

import dev.wavesmith.base.Internal;
import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that belongs to one function, and knows the instructions that use it. */
public abstract sealed class LocalValue extends Value permits Argument, Annotated, Block {
    /** Among so few, moving the later users up is cheaper than keeping a gap. */
    private static final int FEW_USERS = 16;

    private static final Instruction[] NO_USERS = {};

    int id = -1;
    private String name = "";

    /** In order, with a gap where one of many was last taken out. Passes remove them more or less in order. */
    private Instruction[] users = NO_USERS;

    private int gapStart;
    private int gapSize;
    private int useCount;
    private @Nullable List<DebugRecord> debugUsers;

    LocalValue(Type type) {
        super(type);
    }

    public abstract Function function();

    /**
     * An index for side tables. Arguments and instructions share the range below {@link Function#valueIdBound()};
     * blocks have their own, below {@link Function#blockIdBound()}. Only {@link Function#renumber()} changes it.
     */
    @Internal
    public final int id() {
        return id;
    }

    @Override
    public final String name() {
        return name;
    }

    /** Names need not be unique: the printer tells equal ones apart. */
    public final void setName(String name) {
        this.name = name;
    }

    /** Changes the type in place. The caller sees to it that every user agrees. */
    @Internal
    public final void setType(Type type) {
        this.type = type;
        if (!(this instanceof Instruction instruction && instruction.isErased())) {
            function().census.addType(type);
        }
    }

    /** How many operands refer to this value. Debug records do not count. */
    public final int useCount() {
        return useCount;
    }

    public final boolean hasUses() {
        return useCount != 0;
    }

    public final boolean hasOneUse() {
        return useCount == 1;
    }

    /** The instruction behind one of the {@link #useCount()} uses. */
    public final Instruction user(int index) {
        return users[index >= useCount ? -1 : index < gapStart ? index : index + gapSize];
    }

    /** A snapshot of the users, with one entry for each use. */
    public final List<Instruction> users() {
        return Arrays.asList(copyOfUsers(useCount));
    }

    /** Makes every operand and debug record that refers to this value refer to {@code replacement}. */
    @Internal
    public final void replaceAllUsesWith(Value replacement) {
        if (replacement == this) {
            return;
        }
        Instruction[] oldUsers = gapSize == 0 ? users : copyOfUsers(useCount);
        int count = useCount;
        users = NO_USERS;
        gapStart = 0;
        gapSize = 0;
        useCount = 0;
        for (int i = 0; i < count; i++) {
            oldUsers[i].retargetOneUse(this, replacement);
        }
        replaceDebugUses(replacement);
    }

    /** A snapshot of the debug records that describe a variable by this value. */
    @Internal
    public final List<DebugRecord> debugUsers() {
        return debugUsers == null ? List.of() : List.copyOf(debugUsers);
    }

    final boolean hasDebugUsers() {
        return debugUsers != null && !debugUsers.isEmpty();
    }

    final void replaceDebugUses(Value replacement) {
        List<DebugRecord> records = debugUsers;
        debugUsers = null;
        if (records != null) {
            for (DebugRecord record : records) {
                record.replaceValue(this, replacement);
            }
        }
    }

    @Internal
    public final void addDebugUser(DebugRecord record) {
        if (debugUsers == null) {
            debugUsers = new ArrayList<>(2);
        }
        debugUsers.add(record);
    }

    @Internal
    public final void removeDebugUser(DebugRecord record) {
        if (debugUsers != null) {
            debugUsers.remove(record);
        }
    }

    /** Forgets who the users are, but not how many. */
    final void cutUsers() {
        users = NO_USERS;
    }

    final void addUser(Instruction user) {
        if (useCount + gapSize == users.length) {
            users = useCount == 0 ? new Instruction[2] : copyOfUsers(useCount * 2);
            gapStart = 0;
            gapSize = 0;
        }
        users[gapSize + useCount++] = user;
    }

    /** Looks back from the end and, among many, also out from the gap. */
    final void removeUser(Instruction user) {
        int last = gapSize + --useCount;
        int afterGap = gapStart + gapSize;
        for (int distance = 0; distance <= useCount; distance++) {
            if (last - distance >= afterGap && users[last - distance] == user) {
                copy(last - distance + 1, users, last - distance, distance);
                return;
            } else if (distance < gapStart && users[gapStart - 1 - distance] == user) {
                gapStart -= distance + 1;
                copy(gapStart + 1, users, afterGap - distance, distance);
                gapSize++;
                return;
            } else if (useCount > FEW_USERS && afterGap + distance <= last && users[afterGap + distance] == user) {
                copy(afterGap, users, gapStart, distance);
                gapStart += distance;
                gapSize++;
                return;
            }
        }
    }

    /** With this, the accessors that throw it stay small enough for every compiler to inline. */
    static NullPointerException absent(String reason) {
        return new NullPointerException(reason);
    }

    /** {@link Arrays#copyOf} would find the class of the array by reflection. */
    private Instruction[] copyOfUsers(int length) {
        Instruction[] copy = new Instruction[length];
        copy(0, copy, 0, gapStart);
        copy(gapStart + gapSize, copy, gapStart, useCount - gapStart);
        return copy;
    }

    /** Most values have a user or two, and in native code a call of {@code arraycopy} costs as much as copying a dozen. */
    private void copy(int from, Instruction[] destination, int to, int count) {
        if (count > FEW_USERS || (destination == users && to > from && count > 1)) {
            System.arraycopy(users, from, destination, to, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            destination[to + i] = users[from + i];
        }
    }

    /** A short label for messages and debuggers; unnamed values go by their id. */
    @Override
    public String toString() {
        return name.isEmpty() ? "%<" + id + ">" : "%" + Names.quote(name);
    }
}
