package dev.wavesmith.optimizer.legalize;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bodies of {@code llvm.matrix.*}. A matrix is a vector that holds one column after another. */
final class Matrices {
    private Matrices() {}

    static @Nullable Value transpose(Builder b, Instruction call) {
        int rows = CompoundIntrinsic.constant(call, 1);
        int columns = CompoundIntrinsic.constant(call, 2);
        if (!holds(call.type(), rows, columns)) {
            return null;
        }
        return LaneMoves.vector(
                b, rows * columns, i -> Words.lane(b, call.operand(0), i % columns * rows + i / columns));
    }

    static @Nullable Value multiply(Builder b, Instruction call) {
        int rows = CompoundIntrinsic.constant(call, 2);
        int inner = CompoundIntrinsic.constant(call, 3);
        int columns = CompoundIntrinsic.constant(call, 4);
        Value[] left = Words.lanes(b, call.operand(0));
        Value[] right = Words.lanes(b, call.operand(1));
        if (!holds(call.operand(0).type(), rows, inner)
                || !holds(call.operand(1).type(), inner, columns)
                || !holds(call.type(), rows, columns)
                || left[0].type() != right[0].type()) {
            return null;
        }
        boolean isFloat = left[0].type().isFloat();
        b.setFastMath(call.flags());
        return LaneMoves.vector(
                b,
                rows * columns,
                i -> IntStream.range(0, inner)
                        .<Value>mapToObj(k -> b.binary(
                                isFloat ? Opcode.FMUL : Opcode.MUL,
                                left[k * rows + i % rows],
                                right[i / rows * inner + k]))
                        .reduce(isFloat ? b::fadd : b::add)
                        .orElseThrow());
    }

    static @Nullable Value load(Builder b, Instruction call) {
        Type element = call.type().scalar();
        if (!holds(call.type(), CompoundIntrinsic.constant(call, 3), CompoundIntrinsic.constant(call, 4))) {
            return null;
        }
        long alignment = alignment(b, call, 0, element);
        return LaneMoves.vector(
                b,
                call.type().lanes(),
                i -> b.load(element, address(b, call, 0, element, i), alignment)
                        .setFlags(CompoundAccesses.volatileIf(call.operand(2))));
    }

    static @Nullable Value store(Builder b, Instruction call) {
        Type type = call.operand(0).type();
        if (!holds(type, CompoundIntrinsic.constant(call, 4), CompoundIntrinsic.constant(call, 5))) {
            return null;
        }
        long alignment = alignment(b, call, 1, type.scalar());
        for (int i = 0; i < type.lanes(); i++) {
            b.store(Words.lane(b, call.operand(0), i), address(b, call, 1, type.scalar(), i), alignment)
                    .setFlags(CompoundAccesses.volatileIf(call.operand(3)));
        }
        return call;
    }

    private static boolean holds(Type type, int rows, int columns) {
        return type.isVector() && rows > 0 && (long) rows * columns == type.lanes();
    }

    /** The pointer is followed by the stride, whether the access is volatile, and the number of rows. */
    private static Value address(Builder b, Instruction call, int pointer, Type element, int lane) {
        int rows = CompoundIntrinsic.constant(call, pointer + 3);
        Value stride = b.zextOrTrunc(
                call.operand(pointer + 1), b.indexType(call.operand(pointer).type()));
        return b.gep(element, call.operand(pointer), b.add(b.mul(stride, lane / rows), lane % rows));
    }

    private static long alignment(Builder b, Instruction call, int pointer, Type element) {
        return CompoundAccesses.elementAlignment(
                b, call, pointer, element, b.dataLayout().alignment(element));
    }
}
