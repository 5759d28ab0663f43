package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.builtins.IntelBuiltin;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeInstruction.Product;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import java.util.List;
import java.util.stream.IntStream;

/** Products of matrices. A thread has 16 channels then, so each row of a sum is one register. */
final class MatrixSelection {
    // The operands of the intrinsic, after the kinds of the two factors' elements.
    static final int ADDEND = 3;
    private static final int RIGHT_FACTOR = 2;
    private static final int FIRST_ROW = 4;

    private static final List<IntelBuiltin.Element> ELEMENTS = List.of(IntelBuiltin.Element.values());

    private final RegionBuilder b;
    private final ValueRegions values;
    private final BlockSelection blocks;
    private final RunningSums sums;

    MatrixSelection(RegionBuilder b, ValueRegions values, BlockSelection blocks, RunningSums sums) {
        this.b = b;
        this.values = values;
        this.blocks = blocks;
        this.sums = sums;
    }

    void multiply(Instruction call) {
        if (b.channels != Product.COLUMNS) {
            throw call.error("a product of matrices needs sub-groups of " + Product.COLUMNS + " work-items");
        }
        IntelBuiltin.Element leftElement = element(call, 0);
        IntelBuiltin.Element rightElement = element(call, 1);
        int rows = call.type().lanes();
        DataType type = leftElement.isFloat() ? DataType.F : DataType.D;
        List<XeOperand> addends = List.of(values.parts(call.operand(ADDEND)));
        XeOperand addend = addends.stream().allMatch(row -> RegionBuilder.is(row, 0))
                ? XeOperand.NULL
                : b.gather(addends, false, XeOperand.NULL);
        XeOperand right = b.gather(List.of(values.parts(call.operand(RIGHT_FACTOR))), false, XeOperand.NULL);
        XeOperand left = blocks.packWords(
                call.arguments().stream().skip(FIRST_ROW).map(this::lowWord).toList());
        XeOperand sum = sums.placeOf(call) instanceof XeOperand running
                ? running
                : b.payload(rows * XeGpu.REGISTER_BYTES, DataType.D, false);
        KernelInstruction dpas = new KernelInstruction(
                XeOpcode.DPAS,
                b.channels,
                sum.as(type),
                addend.as(type),
                right.as(typeOf(rightElement)).withStride(1),
                left.as(typeOf(leftElement)).withStride(1));
        b.add(dpas).setProduct(new Product(rows, rightElement.bits() < Byte.SIZE, leftElement.bits() < Byte.SIZE));
        b.code.resources().need(KernelInfo.Need.MATRIX_UNIT);
        values.define(
                call,
                IntStream.range(0, rows)
                        .mapToObj(row -> sum.plus(row * XeGpu.REGISTER_BYTES))
                        .toArray(XeOperand[]::new));
    }

    private static IntelBuiltin.Element element(Instruction call, int index) {
        return ELEMENTS.get((int) ((ConstantInt) call.operand(index)).signedValue());
    }

    private static DataType typeOf(IntelBuiltin.Element element) {
        return switch (element) {
            case F16 -> DataType.HF;
            case BF16 -> DataType.BF;
            default -> DataType.integer(1, element.isSigned());
        };
    }

    /** A dword whose high half does not matter. */
    private XeOperand lowWord(Value row) {
        return row instanceof Instruction mask
                        && mask.is(Opcode.AND)
                        && mask.operand(1) instanceof ConstantInt bits
                        && bits.unsignedValue() == 0xffff
                ? values.of(mask.operand(0))
                : values.of(row);
    }
}
