package dev.wavesmith.ir.internal;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the name of an AMDGPU buffer intrinsic says, and where that puts the arguments: data, resource, index, offset,
 * scalar offset, format, cache policy.
 *
 * @param family {@link Intrinsic#AMDGCN_BUFFER_LOAD}, {@code STORE} or {@code ATOMIC}
 * @param indexed whether it is a {@code struct} access, which has an index, and not a {@code raw} one
 * @param pointerResource whether the resource is a {@code ptr addrspace(8)} and not a {@code <4 x i32>}
 * @param atomicOperation such as {@code add} or {@code cmpswap}; empty for loads and stores
 */
public record BufferAccess(
        Intrinsic family, boolean indexed, boolean pointerResource, Format format, String atomicOperation) {
    private static final String PREFIX = "llvm.amdgcn.";

    /** Where the format of the data in memory comes from. */
    public enum Format {
        /** The bytes are not converted. */
        NONE,
        /** The resource, as in {@code buffer.load.format}. */
        RESOURCE,
        /** An argument, as in {@code tbuffer.load}. */
        ARGUMENT
    }

    /** Describes a call whose intrinsic {@linkplain Intrinsic#isBuffer() is a buffer access}. */
    public static BufferAccess of(Instruction call) {
        return Objects.requireNonNull(parse(call.callee().name()), "not a buffer access");
    }

    public static @Nullable BufferAccess parse(String name) {
        boolean indexed = name.startsWith("struct.", PREFIX.length());
        if (!name.startsWith(PREFIX) || !(indexed || name.startsWith("raw.", PREFIX.length()))) {
            return null;
        }
        List<String> words =
                new ArrayList<>(List.of(name.substring(PREFIX.length()).split("\\.", -1)));
        words.removeFirst();
        boolean pointer = words.getFirst().equals("ptr");
        words.removeIf("ptr"::equals);
        Format format = words.remove("format") ? Format.RESOURCE : Format.NONE;
        while (!words.isEmpty() && TypeMangling.startsAt(words.getLast(), 0)) {
            words.removeLast();
        }
        String operation = String.join(".", words);
        format = operation.startsWith("tbuffer.") ? Format.ARGUMENT : format;
        if (operation.startsWith("buffer.atomic.")) {
            String atomic = operation.substring("buffer.atomic.".length());
            return new BufferAccess(Intrinsic.AMDGCN_BUFFER_ATOMIC, indexed, pointer, format, atomic);
        }
        return switch (operation) {
            case "buffer.load", "tbuffer.load" ->
                new BufferAccess(Intrinsic.AMDGCN_BUFFER_LOAD, indexed, pointer, format, "");
            case "atomic.buffer.load" ->
                new BufferAccess(Intrinsic.AMDGCN_BUFFER_LOAD_ATOMIC, indexed, pointer, format, "");
            case "buffer.load.lds", "buffer.load.async.lds" ->
                new BufferAccess(Intrinsic.AMDGCN_BUFFER_LOAD_LDS, indexed, pointer, format, "");
            case "buffer.store", "tbuffer.store" ->
                new BufferAccess(Intrinsic.AMDGCN_BUFFER_STORE, indexed, pointer, format, "");
            default -> null;
        };
    }

    /** The data arguments come before it: one for a store or an atomic, two for {@code cmpswap}. */
    public int resourceArgument() {
        if (family != Intrinsic.AMDGCN_BUFFER_STORE && family != Intrinsic.AMDGCN_BUFFER_ATOMIC) {
            return 0;
        }
        return atomicOperation.equals("cmpswap") ? 2 : 1;
    }

    /** -1 for a raw access. */
    public int indexArgument() {
        return indexed ? offsetArgument() - 1 : -1;
    }

    /** A load into LDS has its destination and size before the address, and a constant offset after it. */
    public int offsetArgument() {
        return resourceArgument() + (indexed ? 2 : 1) + (family == Intrinsic.AMDGCN_BUFFER_LOAD_LDS ? 2 : 0);
    }

    public int scalarOffsetArgument() {
        return offsetArgument() + 1;
    }

    /** -1 unless the format is an argument. */
    public int formatArgument() {
        return format == Format.ARGUMENT ? offsetArgument() + 2 : -1;
    }

    public int cachePolicyArgument() {
        return offsetArgument() + (format == Format.ARGUMENT || family == Intrinsic.AMDGCN_BUFFER_LOAD_LDS ? 3 : 2);
    }
}
