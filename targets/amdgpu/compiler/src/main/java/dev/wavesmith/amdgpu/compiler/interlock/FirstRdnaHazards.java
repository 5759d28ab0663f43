package dev.wavesmith.amdgpu.compiler.interlock;

import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.CLEAR;
import static dev.wavesmith.amdgpu.compiler.interlock.HazardWindow.HAZARD;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.WaitCounts;

/**
 * The hazards of gfx10, nearly all of gfx101x alone. Most are a write of an SGPR that overtakes another unit's read. The
 * guides name none of them; LLVM's hazard recognizer and ACO's notes on the ISA do.
 */
final class FirstRdnaHazards {
    private static final int ATOMIC_TO_DENORM_MODE = 3;

    /** With so many addresses an image instruction has 16 bytes or more. */
    private static final int LONG_IMAGE_ADDRESSES = 6;

    private static final int OFFSET_BITS_AFTER_IMAGE = 0b110;

    /** The state of a probe that has passed a branch. */
    private static final int BRANCHED = 1;

    private final Target target;
    private final HazardWindow window;

    FirstRdnaHazards(Target target, HazardWindow window) {
        this.target = target;
        this.window = window;
    }

    void fixBefore(MachineInstruction next) {
        Unit unit = next.unit();
        if (unit == Unit.VALU) {
            if (target.has(Feature.HAZARD_SMEM_TO_VALU_WRITE) && overtakesScalarLoad(next)) {
                window.insert(new MachineInstruction(GpuOpcode.S_MOV_B32, Registers.NULL, Bits.ZERO), next);
            }
            if (target.has(Feature.HAZARD_EXEC_READ_TO_VALU_WRITE) && next.writesExec() && overtakesReadOfExec()) {
                window.insert(AluWait.of(AluWait.SGPRS_FROM_SALU), next);
            }
        } else if (readsThroughVectorPath(next)) {
            if (target.has(Feature.HAZARD_LDS_BRANCH_VMEM) && changesMemoryAcrossBranch(next)) {
                window.insert(new MachineInstruction(GpuOpcode.S_WAITCNT_VSCNT, Registers.NULL, Bits.ZERO), next);
            }
            if (target.has(Feature.HAZARD_NSA) && window.finds((earlier, _) -> clash(earlier, next) ? HAZARD : CLEAR)) {
                window.insert(new MachineInstruction(GpuOpcode.S_NOP, Bits.ZERO), next);
            }
        } else if (next.opcode() == GpuOpcode.S_DENORM_MODE && target.has(Feature.HAZARD_FLOAT_ATOMIC_TO_DENORM_MODE)) {
            separateFromFloatAtomic(next);
        } else if (target.has(Feature.HAZARD_VMEM_TO_SCALAR_WRITE) && overtakesVectorMemory(next)) {
            window.insert(AluWait.of(AluWait.MEMORY_SOURCES), next);
        }
    }

    private static boolean readsThroughVectorPath(MachineInstruction instruction) {
        return instruction.unit() == Unit.LDS || instruction.unit().isVectorMemory();
    }

    private void separateFromFloatAtomic(MachineInstruction next) {
        int passed = window.search((earlier, count) -> {
            if (earlier.is(Flag.FLOAT_ATOMIC)) {
                return HAZARD;
            }
            boolean settles = earlier.unit() == Unit.VALU
                    || earlier.opcode() == GpuOpcode.S_WAITCNT
                    || earlier.opcode() == GpuOpcode.S_WAITCNT_VSCNT;
            int total = count
                    + (earlier.opcode() == GpuOpcode.S_NOP ? (int) ((Bits) earlier.operand(0)).value() % 8 + 1 : 1);
            return settles || total >= ATOMIC_TO_DENORM_MODE ? CLEAR : total;
        });
        if (passed != CLEAR) {
            window.insert(new MachineInstruction(GpuOpcode.S_NOP, Bits.of(ATOMIC_TO_DENORM_MODE - passed - 1)), next);
        }
    }

    private boolean overtakesVectorMemory(MachineInstruction writer) {
        return (writer.resultCount() > 0 || writer.writesExec())
                && window.finds((earlier, state) -> {
                    if (earlier.is(Flag.CALL)
                            || (readsThroughVectorPath(earlier)
                                    && (writer.writesExec() || overwritesScalar(writer, earlier)))) {
                        return HAZARD;
                    }
                    boolean waitsForAll = earlier.opcode() == GpuOpcode.S_WAITCNT
                            && earlier.operand(0).equals(Bits.ZERO);
                    return earlier.unit() == Unit.VALU
                                    || waitsForAll
                                    || AluWait.waitsFor(AluWait.MEMORY_SOURCES, earlier)
                            ? CLEAR
                            : state;
                });
    }

    /** Callers and callees wait for their scalar loads. */
    private boolean overtakesScalarLoad(MachineInstruction writer) {
        return writesScalar(writer)
                && window.finds((earlier, state) -> {
                    if (earlier.unit() == Unit.SMEM && overwritesScalar(writer, earlier)) {
                        return HAZARD;
                    }
                    boolean waits = earlier.opcode() == GpuOpcode.S_WAITCNT
                            && WaitCounts.unpack((int) ((Bits) earlier.operand(0)).value(), target.gpu())
                                            .lgkm()
                                    == 0;
                    return waits || earlier.unit() == Unit.SALU ? CLEAR : state;
                });
    }

    private boolean overtakesReadOfExec() {
        return window.finds((earlier, state) -> {
            if (earlier.unit() == Unit.VALU) {
                return writesScalar(earlier) ? CLEAR : state;
            } else if (earlier.is(Flag.CALL) || earlier.is(Flag.READS_EXEC) || earlier.reads(Registers.exec(target))) {
                return HAZARD;
            }
            return AluWait.waitsFor(AluWait.SGPRS_FROM_SALU, earlier) ? CLEAR : state;
        });
    }

    /** A load into LDS is of both kinds. A call is a branch after which anything may have run. */
    private boolean changesMemoryAcrossBranch(MachineInstruction next) {
        return window.finds((earlier, state) -> {
            if (earlier.is(Flag.CALL)) {
                return HAZARD;
            } else if (readsThroughVectorPath(earlier)) {
                boolean differs = (earlier.unit() == Unit.LDS) != (next.unit() == Unit.LDS)
                        || LoadsIntoLds.isOne(earlier)
                        || LoadsIntoLds.isOne(next);
                return state == BRANCHED && differs ? HAZARD : CLEAR;
            } else if (earlier.opcode() == GpuOpcode.S_WAITCNT_VSCNT
                    && earlier.operand(0).equals(Registers.NULL)
                    && earlier.operand(1).equals(Bits.ZERO)) {
                return CLEAR;
            }
            return earlier.unit() == Unit.BRANCH ? BRANCHED : state;
        });
    }

    private static boolean clash(MachineInstruction earlier, MachineInstruction next) {
        if (next.unit() == Unit.BUFFER) {
            return addressCount(earlier) >= LONG_IMAGE_ADDRESSES
                    && (next.get(Field.OFFSET) & OFFSET_BITS_AFTER_IMAGE) != 0;
        }
        return earlier.opcode() == GpuOpcode.V_WRITELANE_B32 && addressCount(next) > 1;
    }

    /** The addresses that an image instruction names one by one; 0 for any other instruction. */
    static int addressCount(MachineInstruction instruction) {
        return instruction.unit() == Unit.IMAGE
                ? 1 + instruction.addressEnd() - instruction.opcode().operandCount()
                : 0;
    }

    private static boolean writesScalar(MachineInstruction instruction) {
        for (int i = 0; i < instruction.resultCount(); i++) {
            if (instruction.operand(i) instanceof Registers result && !result.isVector()) {
                return true;
            }
        }
        return instruction.writesExec();
    }

    private static boolean overwritesScalar(MachineInstruction writer, MachineInstruction reader) {
        for (int i = 0; i < writer.resultCount(); i++) {
            if (writer.operand(i) instanceof Registers result && !result.isVector() && reader.reads(result)) {
                return true;
            }
        }
        return false;
    }
}
