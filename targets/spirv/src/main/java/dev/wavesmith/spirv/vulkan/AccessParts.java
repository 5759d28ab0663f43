package dev.wavesmith.spirv.vulkan;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Replaces a load or a store by several of another type. */
final class AccessParts {
    /** Makes the access of the part with a number. */
    interface Places {
        Value load(int index, Type type, long alignment);

        void store(int index, Value value, long alignment);
    }

    private AccessParts() {}

    /** Parts that are plain accesses, each at the address that goes with its number. */
    static Places at(Builder b, Instruction access, IntFunction<Value> address) {
        int flags = access.flags() & Flags.VOLATILE;
        return new Places() {
            @Override
            public Value load(int index, Type type, long alignment) {
                return b.load(type, address.apply(index), alignment).setFlags(flags);
            }

            @Override
            public void store(int index, Value value, long alignment) {
                b.store(value, address.apply(index), alignment).setFlags(flags);
            }
        };
    }

    static Type withoutPointers(Type type) {
        return type.scalar().isPointer() ? type.withScalar(Type.I64) : type;
    }

    static void split(Builder b, Instruction access, Type piece, Places places) {
        Type type = access.accessType();
        Type numbers = withoutPointers(type);
        long pieceBytes = b.dataLayout().storeSize(piece);
        int count = (int) (b.dataLayout().storeSize(type) / pieceBytes);
        int width = piece.lanes();
        Type carrier = b.types().scalarOrVector(piece.scalar(), count * width);
        Value stored = access.is(Opcode.LOAD)
                ? null
                : b.bitcast(numbers == type ? access.operand(0) : b.ptrToInt(access.operand(0), numbers), carrier);
        List<Value> lanes = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            long alignment = DataLayout.alignmentAt(access.alignment(), index * pieceBytes);
            if (stored == null) {
                lanes.addAll(lanesOf(b, places.load(index, piece, alignment), 0, width));
            } else {
                places.store(index, join(b, lanesOf(b, stored, index * width, width)), alignment);
            }
        }
        if (stored == null) {
            Value whole = b.bitcast(join(b, lanes), numbers);
            access.replaceAllUsesWith(numbers == type ? whole : b.intToPtr(whole, type));
        }
        access.erase();
    }

    private static List<Value> lanesOf(Builder b, Value value, int first, int count) {
        List<Value> lanes = new ArrayList<>();
        for (int lane = first; lane < first + count; lane++) {
            lanes.add(value.type().isVector() ? b.extractElement(value, lane) : value);
        }
        return lanes;
    }

    private static Value join(Builder b, List<Value> lanes) {
        return lanes.size() == 1 ? lanes.getFirst() : b.vector(lanes);
    }
}
