package dev.wavesmith.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that belongs to one function, and knows the instructions that use it. */
public abstract sealed class LocalValue extends Value permits Argument, Instruction, Block {
    private static final int FEW_USERS = 16;
    private static final Instruction[] NO_USERS = {};

    int id = -1;
    private String name = "";

    /** The users are the {@code useCount} entries from {@code firstUse} on, so that either end can shrink at once. */
    private Instruction[] users = NO_USERS;

    private int firstUse;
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
        return users[index >= 0 && index < useCount ? firstUse + index : -1];
    }

    /** A snapshot of the users, with one entry for each use. */
    public final List<Instruction> users() {
        return Arrays.asList(copyOfUsers(useCount));
    }

    /** Makes every operand and debug record that refers to this value refer to {@code replacement}. */
    public final void replaceAllUsesWith(Value replacement) {
        if (replacement == this) {
            return;
        }
        Instruction[] oldUsers = users;
        int start = firstUse;
        int end = firstUse + useCount;
        users = NO_USERS;
        firstUse = 0;
        useCount = 0;
        for (int i = start; i < end; i++) {
            oldUsers[i].retargetOneUse(this, replacement);
        }
        replaceDebugUses(replacement);
    }

    /** A snapshot of the debug records that describe a variable by this value. */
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

    final void addDebugUser(DebugRecord record) {
        if (debugUsers == null) {
            debugUsers = new ArrayList<>(2);
        }
        debugUsers.add(record);
    }

    final void removeDebugUser(DebugRecord record) {
        if (debugUsers != null) {
            debugUsers.remove(record);
        }
    }

    final void addUser(Instruction user) {
        if (firstUse + useCount == users.length) {
            users = useCount == 0 ? new Instruction[2] : copyOfUsers(useCount * 2);
            firstUse = 0;
        }
        users[firstUse + useCount++] = user;
    }

    final void removeUser(Instruction user) {
        int last = firstUse + --useCount;
        for (int distance = 0; ; distance++) {
            if (users[last - distance] == user) {
                System.arraycopy(users, last - distance + 1, users, last - distance, distance);
                return;
            }
            if (useCount > FEW_USERS && users[firstUse + distance] == user) {
                System.arraycopy(users, firstUse, users, firstUse + 1, distance);
                firstUse++;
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
        System.arraycopy(users, firstUse, copy, 0, useCount);
        return copy;
    }

    /** A short label for messages and debuggers; unnamed values go by their id. */
    @Override
    public String toString() {
        return name.isEmpty() ? "%<" + id + ">" : "%" + Names.quote(name);
    }
}
