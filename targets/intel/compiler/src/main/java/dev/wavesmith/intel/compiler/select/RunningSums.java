package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.analysis.Loop;
import dev.wavesmith.ir.analysis.LoopForest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The matrices that a loop adds products to. A product wants its rows side by side, but each is a phi of its own. So
 * such phis share their registers with each other and with the products, and nothing is copied from round to round.
 *
 * <p>That is right if nothing else reads the old sum: each phi goes, perhaps scaled, only into the first product of a
 * chain, each product only into the next, and the last one back into the phis.
 */
final class RunningSums {
    private final RegionBuilder b;
    private final LoopForest loops;
    private final Map<Instruction, XeOperand> places = new HashMap<>();

    RunningSums(RegionBuilder b, LoopForest loops) {
        this.b = b;
        this.loops = loops;
        for (Loop loop : loops.loops()) {
            for (Instruction phi : loop.header().phis()) {
                for (Value incoming : phi.operands()) {
                    if (productOf(incoming, 0) instanceof Instruction last && !places.containsKey(last)) {
                        follow(last, loop);
                    }
                }
            }
        }
    }

    /** Where a product or a phi lies, if it is part of a running sum. */
    @Nullable
    XeOperand placeOf(Instruction instruction) {
        return places.get(instruction);
    }

    /** The product that a value is this row of. */
    private static @Nullable Instruction productOf(Value value, int row) {
        return value instanceof Instruction extract
                        && extract.is(Opcode.EXTRACTELEMENT)
                        && isIndex(extract.operand(1), row)
                        && extract.operand(0) instanceof Instruction product
                        && product.is(Intrinsic.XE_MATRIX_PRODUCT)
                ? product
                : null;
    }

    private static boolean isIndex(Value index, int row) {
        return index instanceof ConstantInt constant && constant.signedValue() == row;
    }

    /** The rows of a product's addend, if they have no other use; else none. */
    private static List<Value> addendsOf(Instruction product) {
        Value[] rows = new Value[product.type().lanes()];
        Value vector = product.operand(MatrixSelection.ADDEND);
        for (int row = rows.length - 1; row >= 0; row--) {
            if (!(vector instanceof Instruction insert
                    && insert.is(Opcode.INSERTELEMENT)
                    && insert.hasOneUse()
                    && isIndex(insert.operand(2), row)
                    && insert.operand(1) instanceof Instruction element
                    && element.hasOneUse())) {
                return List.of();
            }
            rows[row] = element;
            vector = insert.operand(0);
        }
        return List.of(rows);
    }

    /** The product whose only use is to be this one's addend. */
    private static @Nullable Instruction before(Instruction product) {
        if (product.operand(MatrixSelection.ADDEND) instanceof Instruction whole
                && whole.is(Intrinsic.XE_MATRIX_PRODUCT)) {
            return whole.hasOneUse() ? whole : null;
        }
        List<Value> rows = addendsOf(product);
        Instruction earlier = rows.isEmpty() ? null : productOf(rows.getFirst(), 0);
        return earlier != null
                        && earlier.useCount() == rows.size()
                        && IntStream.range(0, rows.size()).allMatch(row -> productOf(rows.get(row), row) == earlier)
                ? earlier
                : null;
    }

    private void follow(Instruction last, Loop loop) {
        List<Instruction> chain = new ArrayList<>();
        for (Instruction product = last; product != null; product = before(product)) {
            if (loops.loopOf(product.block()) != loop) {
                return;
            }
            chain.add(product);
        }
        List<Instruction> phis = new ArrayList<>();
        for (Value addend : addendsOf(chain.getLast())) {
            Instruction row = (Instruction) addend;
            List<Value> candidates =
                    row.is(Opcode.FMUL) && row.block() == chain.getLast().block() ? row.operands() : List.of(row);
            candidates.stream()
                    .filter(value -> carries(value, loop, last, phis.size()))
                    .findAny()
                    .ifPresent(phi -> phis.add((Instruction) phi));
        }
        if (phis.size() == last.type().lanes()) {
            XeOperand sum = b.payload(phis.size() * XeGpu.REGISTER_BYTES, DataType.D, false);
            chain.forEach(product -> places.put(product, sum));
            for (int row = 0; row < phis.size(); row++) {
                places.put(phis.get(row), sum.plus(row * XeGpu.REGISTER_BYTES));
            }
        }
    }

    /** Whether a value is the phi that takes a row of a product round a loop, from a start that is defined. */
    private static boolean carries(Value value, Loop loop, Instruction product, int row) {
        return value instanceof Instruction phi
                && phi.is(Opcode.PHI)
                && phi.block() == loop.header()
                && phi.hasOneUse()
                && phi.operandCount() == 2
                && phi.operands().stream().anyMatch(incoming -> productOf(incoming, row) == product)
                && phi.operands().stream().noneMatch(Undefined.class::isInstance);
    }
}
