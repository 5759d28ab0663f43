package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.KernelArguments;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.Leaf;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the uses of a kernel's arguments by loads from its argument segment, at the top of the entry block and in
 * the order of their offsets. Used arguments that touch share one load. The signature stays, for the metadata.
 */
public final class KernelArgumentLoads implements FunctionPass {
    private static final int WIDEST_LOAD_DWORDS = 16;
    private static final String ARGUMENT_METADATA = "amdgpu.kernel.argument";

    /** The pointer argument that a value stands for, whose attributes such as {@code noalias} hold for it; or null. */
    public static @Nullable Argument argumentOf(Value value) {
        if (!(value instanceof Instruction cast) || !cast.is(Opcode.INTTOPTR)) {
            return null;
        }
        MetadataNode origin = cast.metadata(ARGUMENT_METADATA);
        return origin == null ? null : cast.function().argument((int) origin.integer(0, 0));
    }

    /** A scalar or vector in the segment: an argument, or a leaf of one. */
    private record Piece(Type type, int offset, int size) {
        int firstDword() {
            return offset / Words.BYTES;
        }

        int endDword() {
            return Math.ceilDiv(offset + size, Words.BYTES);
        }
    }

    @Override
    public void run(Function kernel) {
        if (!kernel.isKernel() || kernel.arguments().stream().noneMatch(Argument::hasUses)) {
            return;
        }
        Builder b = Builder.before(kernel.entry().first());
        Value segment =
                b.intrinsic(Intrinsic.AMDGCN_KERNARG_SEGMENT_PTR, b.types().pointer(AmdgpuSpace.CONSTANT));
        List<KernelArguments.ArgumentSlot> used = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        for (KernelArguments.ArgumentSlot slot :
                KernelArguments.of(kernel, Platform.of(kernel.module())).slots()) {
            Argument argument = slot.argument();
            if (argument.hasUses() && slot.isByReference()) {
                argument.replaceAllUsesWith(b.addrSpaceCast(b.pointerAdd(segment, slot.offset()), argument.type()));
            } else if (argument.hasUses()) {
                used.add(slot);
                for (Leaf leaf : Leaf.of(slot.type(), b.dataLayout())) {
                    int size = (int) b.dataLayout().storeSize(leaf.type());
                    pieces.add(new Piece(leaf.type(), slot.offset() + (int) leaf.offset(), size));
                }
            }
        }
        List<Value> values = load(b, segment, pieces);
        int next = 0;
        for (KernelArguments.ArgumentSlot slot : used) {
            int count = Leaf.count(slot.type());
            replace(b, slot.argument(), Leaf.insertAll(b, values.subList(next, next + count), slot.type()));
            next += count;
        }
    }

    private static List<Value> load(Builder b, Value segment, List<Piece> pieces) {
        List<Value> values = new ArrayList<>();
        for (int first = 0, end; first < pieces.size(); first = end) {
            int startDword = pieces.get(first).firstDword();
            end = first + 1;
            while (end < pieces.size() && joins(pieces.get(end), pieces.get(end - 1), startDword)) {
                end++;
            }
            Type type = b.types().scalarOrVector(Type.I32, pieces.get(end - 1).endDword() - startDword);
            int start = startDword * Words.BYTES;
            Instruction load = b.load(
                    type,
                    b.pointerAdd(segment, start),
                    DataLayout.alignmentAt(KernelArguments.SEGMENT_ALIGNMENT, start));
            Value[] dwords = Words.lanes(b, load.setMetadata("invariant.load", MetadataNode.tuple()));
            for (Piece piece : pieces.subList(first, end)) {
                Value[] words = new Value[Math.ceilDiv(piece.size(), Words.BYTES)];
                for (int i = 0; i < words.length; i++) {
                    int bytes = Math.min(Words.BYTES, piece.size() - i * Words.BYTES);
                    words[i] = Words.slice(
                            b, dwords, (piece.offset() - start + i * Words.BYTES) * Byte.SIZE, bytes * Byte.SIZE);
                }
                values.add(Words.assemble(b, words, piece.type()));
            }
        }
        return values;
    }

    /** A value of several dwords has to land in an even register. */
    private static boolean joins(Piece piece, Piece previous, int startDword) {
        if (piece.firstDword() < previous.endDword()) {
            return true;
        }
        return piece.firstDword() == previous.endDword()
                && piece.endDword() - startDword <= WIDEST_LOAD_DWORDS
                && (piece.size() <= Words.BYTES || (piece.firstDword() - startDword) % 2 == 0);
    }

    private static void replace(Builder b, Argument argument, Value value) {
        if (argument.type().isPointer() && value instanceof Instruction cast) {
            cast.setMetadata(ARGUMENT_METADATA, MetadataNode.tuple(new Metadata.Wrapped(b.i32(argument.index()))));
            if (argument.attributes().has(Marker.NOALIAS)
                    && argument.attributes().has(Marker.READONLY)) {
                markInvariantLoads(argument);
            }
        }
        argument.replaceAllUsesWith(value);
    }

    /** Nothing writes what a kernel reads through such an argument. */
    private static void markInvariantLoads(Argument argument) {
        Deque<LocalValue> addresses = new ArrayDeque<>(List.of(argument));
        while (!addresses.isEmpty()) {
            for (Instruction user : addresses.pop().users()) {
                if (user.is(Opcode.GETELEMENTPTR)) {
                    addresses.push(user);
                } else if (user.is(Opcode.LOAD) && user.isSimple()) {
                    user.setMetadata("invariant.load", MetadataNode.tuple());
                }
            }
        }
    }
}
