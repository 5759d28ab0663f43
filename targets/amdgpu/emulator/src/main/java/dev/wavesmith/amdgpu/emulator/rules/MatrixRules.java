package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The guides' tables of the independent instructions that CDNA needs around matrix products and dot products. */
final class MatrixRules {
    private final Target target;
    private final boolean isUnified;
    private final boolean checksMixedChains;
    private final IdentityHashMap<AccessedRegisters, ProductDistances> timings = new IdentityHashMap<>();

    /** By vector register: the last VALU instruction that wrote it, and the last product that added to it. */
    private final @Nullable Event[] writes = new Event[WaveRegisters.VECTORS];

    private final @Nullable Event[] addends = new Event[WaveRegisters.VECTORS];
    private long execWritten;
    private long doubleProductIssued;

    /** An instruction, and the clock just after it. Only a product has a timing. */
    private record Event(
            AccessedRegisters instruction,
            long clock,
            @Nullable ProductDistances timing) {}

    MatrixRules(Target target, boolean isStrict) {
        checksMixedChains = isStrict && target.has(Feature.HAZARD_MIXED_MATRIX_CHAIN);
        this.target = target;
        isUnified = target.has(Feature.UNIFIED_VECTOR_REGISTERS);
    }

    void issue(AccessedRegisters next, long clock) {
        boolean isProduct = next.opcode.is(Flag.MATRIX);
        if (isProduct) {
            WaitStateRules.require(clock - execWritten, 4, "a VALU write of EXEC and a matrix product");
        }
        if (next.opcode == GpuOpcode.V_FMA_F64 || next.opcode == GpuOpcode.V_FMAC_F64) {
            WaitStateRules.require(
                    clock - doubleProductIssued, 2, "a product of doubles and a multiply-add of doubles");
        }
        for (int register : next.vectorReads) {
            Event write = writes[register];
            if (write != null && clock - write.clock < ProductDistances.LONGEST) {
                require(write, clock, beforeRead(write, next, register), "read", register);
            }
        }
        for (int index = 0; !isProduct && index < next.vectorWrites.length; index++) {
            int register = next.vectorWrites[index];
            if (writes[register] instanceof Event write && write.timing != null) {
                require(write, clock, write.timing.write(), "write", register);
            }
            if (isUnified
                    && writes[register] instanceof Event dot
                    && dot.instruction.opcode.is(Flag.DOT_PRODUCT)
                    && dot.instruction.opcode != next.opcode) {
                require(dot, clock, 3, "write", register);
            }
            if (addends[register] instanceof Event read && read.timing != null) {
                require(read, clock, read.timing.addendWrite(), "write", register);
            }
        }
        if (next.unit == Unit.VALU) {
            record(next, isProduct, clock + 1);
        }
    }

    private int beforeRead(Event write, AccessedRegisters next, int register) {
        GpuOpcode writer = write.instruction.opcode;
        boolean isProduct = next.opcode.is(Flag.MATRIX);
        boolean isFactor = covers(next, Slot.SRC0, register) || covers(next, Slot.SRC1, register);
        if (write.timing != null) {
            if (!isProduct) {
                return next.unit == Unit.VALU ? write.timing.valuRead() : write.timing.memoryRead();
            }
            return isFactor || (next.opcode.is(Flag.SPARSE) && covers(next, Slot.SRC2, register))
                    ? write.timing.factor()
                    : beforeAddend(write, write.timing, next);
        } else if (isUnified && writer.is(Flag.DOT_PRODUCT)) {
            return next.opcode == writer && !isFactor ? 0 : 3;
        } else if (next.unit.isMemory()
                && doubleProductIssued > write.clock
                && !target.has(Feature.HAZARD_VALU_FORWARDING)) {
            return 2; // gfx90a forgets its own wait if a product of doubles starts in between.
        } else if (!isUnified && writer == GpuOpcode.V_ACCVGPR_WRITE_B32) {
            return isProduct && !isFactor ? 1 : 3;
        } else if (!isUnified && next.unit != Unit.VALU) {
            return writer == GpuOpcode.V_ACCVGPR_READ_B32 ? 2 : 0;
        }
        return isProduct || (!isUnified && next.opcode == GpuOpcode.V_ACCVGPR_WRITE_B32) ? 2 : 0;
    }

    /** The guides let some sums through between products of single or double precision and others, so those pass. */
    private int beforeAddend(Event write, ProductDistances timing, AccessedRegisters next) {
        GpuOpcode writer = write.instruction.opcode;
        Slot addend = next.opcode.is(Flag.SPARSE) ? Slot.DST : Slot.SRC2;
        boolean isWhole = write.instruction.instruction.operand(Slot.DST).equals(next.instruction.operand(addend));
        if (writer == next.opcode) {
            return isWhole ? timing.sameSum() : timing.otherSum();
        }
        boolean isWide = writer.is(Flag.SINGLE_FACTORS)
                || ProductDistances.isDouble(writer)
                || next.opcode.is(Flag.SINGLE_FACTORS)
                || ProductDistances.isDouble(next.opcode);
        return isWide || (isWhole && !checksMixedChains) ? 0 : timing.otherSum();
    }

    private void record(AccessedRegisters instruction, boolean isProduct, long clock) {
        ProductDistances timing = isProduct
                ? timings.computeIfAbsent(instruction, _ -> ProductDistances.of(instruction.instruction, target))
                : null;
        Event event = new Event(instruction, clock, timing);
        for (int register : instruction.vectorWrites) {
            writes[register] = event;
        }
        for (int index = 0; isProduct && index < instruction.vectorReads.length; index++) {
            int register = instruction.vectorReads[index];
            if (!instruction.opcode.is(Flag.SPARSE) && covers(instruction, Slot.SRC2, register)) {
                addends[register] = event;
            }
        }
        doubleProductIssued = isProduct && ProductDistances.isDouble(instruction.opcode) ? clock : doubleProductIssued;
        execWritten = instruction.writesExec ? clock : execWritten;
    }

    private static boolean covers(AccessedRegisters instruction, Slot slot, int register) {
        return instruction.instruction.operand(slot) instanceof Register operand
                && operand.isVector()
                && register >= WaveRegisters.vectorIndex(operand)
                && register < WaveRegisters.vectorIndex(operand) + operand.dwords();
    }

    private static void require(Event earlier, long clock, int states, String use, int register) {
        if (clock - earlier.clock < states) {
            String first = earlier.timing == null ? "a VALU write" : "a matrix product";
            WaitStateRules.require(
                    clock - earlier.clock,
                    states,
                    first + " and this " + use + " of " + WaveRegisters.vectorName(register));
        }
    }
}
