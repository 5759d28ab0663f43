package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;

/**
 * Selects the matrix multiply-accumulates: WMMA, MFMA and their sparse forms. The result takes the registers of the
 * accumulator, which keeps a loop's sum in place, and is the only overlap that every GPU allows. It is in VGPRs
 * until {@code PlaceMatrixSums} decides otherwise.
 */
final class MatrixProducts extends Selector {
    /** The settings that end the arguments of an MFMA; a sparse one has the first two. */
    private static final List<Field> BROADCAST_FIELDS = List.of(Field.CBSZ, Field.ABID, Field.BLGP);

    /** In a WMMA with 16-bit results, this puts them in the high halves. */
    private static final int HIGH_HALVES = 1 << 2;

    private static final int FIRST_FACTOR = 0;
    private static final int SECOND_FACTOR = 1;
    private static final int ACCUMULATOR = 2;
    private static final int SPARSITY = 3;

    private final IntrinsicOpcodes opcodes;
    private final ScaledProducts scaled;

    MatrixProducts(Selection selection, IntrinsicOpcodes opcodes) {
        super(selection);
        this.opcodes = opcodes;
        this.scaled = new ScaledProducts(selection);
    }

    Operand select(Instruction call) {
        List<GpuOpcode> listed = opcodes.listed(call);
        if (listed.getFirst().is(Flag.FACTOR_FORMATS)) {
            return scaled.select(call, listed);
        }
        boolean isMfma = call.is(Intrinsic.AMDGCN_MFMA) || call.is(Intrinsic.AMDGCN_SMFMAC);
        boolean isSparse = call.is(Intrinsic.AMDGCN_SMFMAC) || call.is(Intrinsic.AMDGCN_SWMMAC);
        int count = isSparse ? SPARSITY + 1 : ACCUMULATOR + 1;
        List<Value> data = call.arguments().stream()
                .filter(argument -> argument.type() != Type.I1)
                .limit(count)
                .toList();
        if (data.size() < count || data.get(ACCUMULATOR).type() != call.type()) {
            throw selection.cannotSelect(call);
        }
        GpuOpcode opcode = opcodeOf(call, listed, data.get(FIRST_FACTOR));
        Registers sum = builder.newRegisters(Bank.VGPR, values.dwordCount(call.type()));
        Operand addend = !isSparse && startsFromZero(call, data.get(ACCUMULATOR)) ? Bits.ZERO : sum;
        if (addend instanceof Registers) {
            values.copy(sum, values.dwords(data.get(ACCUMULATOR)));
        }
        Registers first = values.in(Bank.VGPR, data.get(FIRST_FACTOR));
        Registers second = values.in(Bank.VGPR, data.get(SECOND_FACTOR));
        MachineInstruction product = isSparse
                ? new MachineInstruction(opcode, sum, first, second, values.in(Bank.VGPR, data.get(SPARSITY)), sum)
                : new MachineInstruction(opcode, sum, first, second, addend);
        if (isMfma) {
            for (int index = count; index < Math.min(call.argumentCount(), count + BROADCAST_FIELDS.size()); index++) {
                product.set(BROADCAST_FIELDS.get(index - count), immediate(call, index));
            }
        } else {
            setFlags(product, call);
        }
        builder.append(product);
        return builder.settled(sum);
    }

    /**
     * Such a sum needs no registers cleared. A 16-bit result may fill only half of each, so that does. LLVM gives gfx11's
     * WMMA no constant addend and its verifier refuses one, and we keep to the stricter.
     */
    private boolean startsFromZero(Instruction call, Value addend) {
        return !target.has(Feature.HAZARD_MATRIX_CONSTANT_ADDEND)
                && (!call.is(Intrinsic.AMDGCN_WMMA) || target.has(Feature.SPLIT_MATRIX_FACTORS))
                && call.type().scalar().bits() > Short.SIZE
                && values.isZero(addend);
    }

    /** A flag before a factor says that it is signed. One at the end clamps integers, or places 16-bit floats. */
    private void setFlags(MachineInstruction product, Instruction call) {
        boolean isInteger = call.operand(0).type() == Type.I1;
        int last = call.argumentCount() - 1;
        int lastFlag = call.operand(last).type() == Type.I1 ? immediate(call, last) : 0;
        if (isInteger) {
            product.set(Field.NEG, immediate(call, 0) | immediate(call, 2) << 1).set(Field.CLAMP, lastFlag);
        } else {
            product.set(Field.OP_SEL, lastFlag * HIGH_HALVES);
        }
    }

    /** Two generations may give one name to different instructions, which then differ in the size of a factor. */
    private GpuOpcode opcodeOf(Instruction call, List<GpuOpcode> named, Value factor) {
        for (GpuOpcode opcode : named) {
            if (opcode.existsOn(target) && fits(opcode, call, factor, target)) {
                return opcode;
            }
        }

        throw builder.lacks(
                "a matrix instruction for these types in waves of " + target.waveSize(),
                gpu -> named.stream()
                        .anyMatch(opcode -> opcode.existsOn(gpu) && fits(opcode, call, factor, alike(gpu))));
    }

    /** Another GPU, with this one's size of wave if it has a choice. */
    private Target alike(Gpu gpu) {
        return gpu.has(Feature.WAVE32) && target.has(Feature.WAVE32)
                ? Target.of(gpu).withWaveSize(target.waveSize())
                : Target.of(gpu);
    }

    private boolean fits(GpuOpcode opcode, Value sum, Value factor, Target on) {
        return OperandWidths.dwords(opcode, opcode.operand(0), Fields.NONE, false, on) == values.dwordCount(sum.type())
                && OperandWidths.dwords(opcode, opcode.operand(1), Fields.NONE, false, on)
                        == values.dwordCount(factor.type());
    }
}
