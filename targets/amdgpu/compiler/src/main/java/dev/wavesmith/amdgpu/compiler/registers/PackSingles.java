package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_ADD_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_FMA_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PK_MUL_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUBREV_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_SUB_F32;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Frame;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins two nearby single-precision additions, multiplications or fused multiply-adds into one packed instruction, where
 * that takes no copy: each two operands are the same, lie in one aligned pair already, or are lone registers that can be
 * made a pair. So it packs the lanes of vectors and independent scalars alike.
 *
 * <p>Expects coalesced virtual registers. A source that both halves share stays one register wide, free to be placed
 * anywhere, until {@link #widenSharedSources} names the pair around it.
 */
public final class PackSingles implements MachinePass {
    /** How far back a partner is looked for. */
    private static final int WINDOW = 4;

    @Override
    public void run(MachineFunction function) {
        if (function.target().has(Feature.PACKED_SINGLES)) {
            new Packing(function).run();
        }
    }

    /** Completes a packed instruction once its registers are physical. */
    static void widenSharedSources(MachineInstruction instruction) {
        for (int index = 1; index < instruction.opcode().operands().size(); index++) {
            if (instruction.operand(index) instanceof Registers source
                    && source.dwords() == 1
                    && instruction.opcode().operand(index).type() == ValueType.PACKED_F32) {
                int half = (source.unit() & 1) << (index - 1);
                instruction.setOperand(index, new Registers(source.bank(), source.unit() & ~1, 2));
                instruction.set(Field.OP_SEL, instruction.get(Field.OP_SEL) | half);
                instruction.set(Field.OP_SEL_HI, instruction.get(Field.OP_SEL_HI) | half);
            }
        }
    }

    private static @Nullable GpuOpcode packedForm(MachineInstruction instruction) {
        GpuOpcode packed = switch (instruction.opcode()) {
            case V_ADD_F32, V_SUB_F32, V_SUBREV_F32 -> V_PK_ADD_F32;
            case V_MUL_F32 -> V_PK_MUL_F32;
            case V_FMA_F32 -> V_PK_FMA_F32;
            default -> null;
        };
        boolean isPlain = packed != null
                && instruction.chosenEncoding() == null
                && (instruction.get(Field.ABS) | instruction.get(Field.OMOD)) == 0;
        return isPlain ? packed : null;
    }

    /** One bit for each source that is negated, a subtraction being an addition. */
    private static int negations(MachineInstruction instruction) {
        int subtracted = instruction.opcode() == V_SUB_F32 ? 0b10 : instruction.opcode() == V_SUBREV_F32 ? 0b01 : 0;
        return instruction.get(Field.NEG) ^ subtracted;
    }

    /** The state for one function. */
    private static final class Packing {
        private final MachineFunction function;
        /** By unit: where a lone register lies in the pair that it has joined, or 0. */
        private final int[] paired;
        /** The units that the attempt at hand has paired. */
        private final int[] tentative = new int[8];

        private int tentativeCount;
        private boolean hasPairs;

        Packing(MachineFunction function) {
            this.function = function;
            paired = new int[function.unitCount()];
        }

        void run() {
            for (MachineBlock block : function.blocks()) {
                InstructionList code = new InstructionList(block.instructions().size());
                for (MachineInstruction instruction : block.code()) {
                    GpuOpcode packed = packedForm(instruction);
                    code.add(packed == null ? instruction : withPartner(instruction, packed, code));
                }
                block.setInstructions(code);
            }
            if (hasPairs) {
                int[] units = Renaming.identity(function);
                for (int unit = 0; unit < paired.length; unit++) {
                    units[unit] = paired[unit] == 0 ? unit : paired[unit];
                }
                Renaming.apply(function, units);
            }
        }

        /** The instruction packed with an earlier one, which is taken out of {@code code}; or else itself. */
        private MachineInstruction withPartner(
                MachineInstruction later, GpuOpcode packed, List<MachineInstruction> code) {
            for (int index = code.size() - 1; index >= Math.max(code.size() - WINDOW, 0); index--) {
                MachineInstruction earlier = code.get(index);
                if (earlier.isBarrier()) {
                    break;
                }
                if (packedForm(earlier) == packed
                        && earlier.get(Field.CLAMP) == later.get(Field.CLAMP)
                        && !later.reads(earlier.registers(0))
                        && canSink(code, index)) {
                    boolean isReversed = isOdd(current(earlier.registers(0)));
                    MachineInstruction low = isReversed ? later : earlier;
                    MachineInstruction high = isReversed ? earlier : later;
                    MachineInstruction both = pack(packed, low, high, false);
                    both = both != null ? both : pack(packed, low, high, true);
                    if (both != null) {
                        code.remove(index);
                        return both.setOrigin(later.origin()).setLaneMode(later.laneMode());
                    }
                }
            }
            return later;
        }

        private boolean canSink(List<MachineInstruction> code, int position) {
            MachineInstruction moved = code.get(position);
            for (int index = position + 1; index < code.size(); index++) {
                MachineInstruction passed = code.get(index);
                for (int operand = 0; operand < moved.operandCount(); operand++) {
                    if (moved.operand(operand) instanceof Registers used
                            && (touches(passed, used, operand == 0) || touches(passed, current(used), operand == 0))) {
                        return false;
                    }
                }
            }
            return true;
        }

        private static boolean touches(MachineInstruction instruction, Registers registers, boolean countsReads) {
            return instruction.writes(registers) || (countsReads && instruction.reads(registers));
        }

        /** With {@code commutes}, the first two sources of {@code high} change places. */
        private @Nullable MachineInstruction pack(
                GpuOpcode opcode, MachineInstruction low, MachineInstruction high, boolean commutes) {
            Operand[] operands = new Operand[low.operandCount()];
            int selectLow = 0;
            int selectHigh = 0;
            int negateHigh = 0;
            tentativeCount = 0;
            for (int index = 0; index < operands.length; index++) {
                int other = commutes && (index == 1 || index == 2) ? 3 - index : index;
                Operand joined = join(low.operand(index), high.operand(other), index == 0);
                if (joined == null) {
                    forgetTentativePairs();
                    return null;
                }
                operands[index] = joined;
                if (index > 0) {
                    negateHigh |= (negations(high) >> (other - 1) & 1) << (index - 1);
                }
                if (index > 0 && joined instanceof Registers pair && pair.dwords() == 2) {
                    selectLow |= (current(low.registers(index)).unit() - pair.unit()) << (index - 1);
                    selectHigh |= (current(high.registers(other)).unit() - pair.unit()) << (index - 1);
                }
            }
            hasPairs |= tentativeCount > 0;
            int absentThird = operands.length == 3 ? 0b100 : 0;
            return new MachineInstruction(opcode, operands)
                    .set(Field.OP_SEL, selectLow)
                    .set(Field.OP_SEL_HI, selectHigh | absentThird)
                    .set(Field.NEG, negations(low))
                    .set(Field.NEG_HI, negateHigh)
                    .set(Field.CLAMP, low.get(Field.CLAMP));
        }

        /** One operand that holds both; null if that would take a copy. A result must hold them in order. */
        private @Nullable Operand join(Operand low, Operand high, boolean isResult) {
            if (!(low instanceof Registers first && high instanceof Registers second)) {
                boolean isShared = low instanceof Bits bits
                        && low.equals(high)
                        && InlineConstants.isInline(bits.value(), ValueType.F32, function.target());
                return isShared ? low : null;
            } else if (!first.isVirtual() || !second.isVirtual() || first.bank() != second.bank()) {
                return null;
            } else if (first.equals(second)) {
                return isResult ? null : first;
            }
            Frame frame = function.frame();
            if (isLone(first) && isLone(second) && frame.isWaveWide(first.unit()) == frame.isWaveWide(second.unit())) {
                Registers pair = frame.markLike(function.newRegisters(first.bank(), 2), first);
                pairTentatively(first, pair.unit());
                pairTentatively(second, pair.unit() + 1);
                return pair;
            }
            Registers one = current(first);
            Registers two = current(second);
            boolean isInOnePair = function.whole(one.unit()).equals(function.whole(two.unit()))
                    && two.unit() == one.unit() + (isOdd(one) ? -1 : 1);
            if (!isInOnePair || (isResult && isOdd(one))) {
                return null;
            }
            return new Registers(one.bank(), Math.min(one.unit(), two.unit()), 2);
        }

        private boolean isLone(Registers register) {
            return function.whole(current(register).unit()).dwords() == 1;
        }

        private boolean isOdd(Registers register) {
            return register.isVirtual()
                    && (register.unit() - function.whole(register.unit()).unit()) % 2 != 0;
        }

        private Registers current(Registers register) {
            int unit = paired[register.unit()];
            return unit == 0 ? register : new Registers(register.bank(), unit, 1);
        }

        private void pairTentatively(Registers lone, int unit) {
            paired[lone.unit()] = unit;
            tentative[tentativeCount++] = lone.unit();
        }

        private void forgetTentativePairs() {
            for (int index = 0; index < tentativeCount; index++) {
                paired[tentative[index]] = 0;
            }
        }
    }
}
