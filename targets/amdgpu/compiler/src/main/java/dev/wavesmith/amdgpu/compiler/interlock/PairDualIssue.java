package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.Variant;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Joins independent VALU instructions into VOPD pairs, which RDNA 3 issues together in wave32. Each instruction that has
 * a dual form looks a short way ahead for a partner that can move up to it, or that it can move down to.
 *
 * <p>Expects physical registers and the short encodings chosen. The halves must use different VGPR banks, which exchanging
 * a half's sources can bring about. On RDNA 3 two banks of the same parity count as one, since such a pair can lose the
 * interlock on a source. On RDNA 4 the first half must not overwrite a source of the second.
 */
public final class PairDualIssue implements MachinePass {
    private static final int WINDOW = 12;
    private static final int SOURCE_BANKS = 4;
    private static final int RESULT_BANKS = 2;

    @Override
    public String name() {
        return "pair-dual-issue";
    }

    @Override
    public void run(MachineFunction function) {
        Target target = function.target();
        if (target.has(Feature.VOPD) && target.isWave32()) {
            Pairing pairing = new Pairing(target);
            for (MachineBlock block : function.blocks()) {
                block.setInstructions(pairing.rewrite(block.code()));
            }
        }
    }

    private static final class Pairing {
        private final Target target;
        private final Encoder encoder;
        private final int sourceBanks;
        /** The block, with null where an instruction has left to join another. */
        private @Nullable MachineInstruction[] code = {};

        Pairing(Target target) {
            this.target = target;
            this.encoder = new Encoder(target);
            this.sourceBanks = target.has(Feature.HAZARD_VOPD_SOURCE_PARITY) ? SOURCE_BANKS / 2 : SOURCE_BANKS;
        }

        InstructionList rewrite(MachineInstruction[] instructions) {
            code = instructions;
            InstructionList out = new InstructionList(code.length);
            for (int i = 0; i < code.length; i++) {
                MachineInstruction first = code[i];
                if (first != null && isCandidate(first)) {
                    findPartner(first, i);
                }
                if (code[i] instanceof MachineInstruction kept) {
                    out.add(kept);
                }
            }
            return out;
        }

        private boolean isCandidate(MachineInstruction instruction) {
            return instruction.unit() == Unit.VALU
                    && instruction.encoding(target) == Encoding.E32
                    && instruction.fields().isEmpty()
                    && instruction.opcode().hasEncoding(Encoding.DUAL, target);
        }

        private void findPartner(MachineInstruction first, int at) {
            boolean canSink = true;
            for (int i = at + 1; i < Math.min(code.length, at + 1 + WINDOW); i++) {
                MachineInstruction later = code[i];
                if (later == null) {
                    continue;
                } else if (isBarrier(later)) {
                    return;
                }
                if (isCandidate(later) && haveOppositeResults(first, later) && !later.reads(first.registers(0))) {
                    boolean canRise = canRise(later, i, at);
                    MachineInstruction pair = canRise || canSink ? join(first, later) : null;
                    if (pair != null) {
                        code[at] = canRise ? pair : null;
                        code[i] = canRise ? null : pair;
                        return;
                    }
                }
                canSink = canSink && areIndependent(first, later);
            }
        }

        /** It stays below accesses to memory, which would otherwise wait with it for any load that it needs. */
        private boolean canRise(MachineInstruction instruction, int from, int to) {
            for (int i = from - 1; i > to; i--) {
                MachineInstruction passed = code[i];
                if (passed != null && (passed.unit().isVectorMemory() || !areIndependent(instruction, passed))) {
                    return false;
                }
            }
            return true;
        }

        /** The pair, with the sources of either half exchanged if need be; null if there is no way to encode it. */
        private @Nullable MachineInstruction join(MachineInstruction first, MachineInstruction second) {
            boolean firstLeads = canLead(first, second);
            if (!firstLeads && !canLead(second, first)) {
                return null;
            }
            MachineInstruction x = firstLeads ? first : second;
            MachineInstruction y = firstLeads ? second : first;
            if (fits(x, y) || fitsExchanged(y, x, y) || fitsExchanged(x, x, y)) {
                x.pairWith(y);
                return x;
            }
            return null;
        }

        private boolean canLead(MachineInstruction instruction, MachineInstruction other) {
            Variant variant = instruction.opcode().variant(target.gpu());
            return variant != null
                    && variant.canLeadDual()
                    && !(target.has(Feature.HAZARD_VOPD_OVERWRITE) && other.reads(instruction.registers(0)));
        }

        /** Tries the pair with the sources of one half exchanged, and changes them back unless that works. */
        private boolean fitsExchanged(MachineInstruction half, MachineInstruction x, MachineInstruction y) {
            GpuOpcode twin = half.opcode().swapped();
            if (twin == null
                    || !twin.hasEncoding(Encoding.DUAL, target)
                    || !OperandRules.isVgpr(half.operand(Slot.SRC0))) {
                return false;
            }
            exchangeSources(half);
            if (fits(x, y)) {
                return true;
            }
            exchangeSources(half);
            return false;
        }

        private static void exchangeSources(MachineInstruction half) {
            GpuOpcode opcode = half.opcode();
            Operand first = half.operand(Slot.SRC0);
            half.setOperand(opcode.operandIndex(Slot.SRC0), half.operand(Slot.SRC1));
            half.setOperand(opcode.operandIndex(Slot.SRC1), first);
            half.setOpcode(Objects.requireNonNull(opcode.swapped()));
        }

        /** The usual cases are settled here. The encoder knows the limits on scalars and constants, but is slow to ask. */
        private boolean fits(MachineInstruction x, MachineInstruction y) {
            if (shareBank(x, y, Slot.SRC0) || shareBank(x, y, Slot.SRC1)) {
                return false;
            }
            return (hasOnlyVgprs(x) && hasOnlyVgprs(y))
                    || encoder.canEncode(
                            GpuInstruction.dual(x.toGpu(target, _ -> Off.OFF), y.toGpu(target, _ -> Off.OFF)));
        }

        private boolean shareBank(MachineInstruction x, MachineInstruction y, Slot slot) {
            return x.operand(slot) instanceof Registers first
                    && first.isVector()
                    && y.operand(slot) instanceof Registers second
                    && second.isVector()
                    && first.unit() % sourceBanks == second.unit() % sourceBanks;
        }
    }

    private static boolean hasOnlyVgprs(MachineInstruction half) {
        for (int index = half.resultCount(); index < half.operandCount(); index++) {
            if (!OperandRules.isVgpr(half.operand(index))) {
                return false;
            }
        }
        return true;
    }

    private static boolean haveOppositeResults(MachineInstruction first, MachineInstruction second) {
        return first.registers(0).unit() % RESULT_BANKS != second.registers(0).unit() % RESULT_BANKS;
    }

    /** Whether it changes something that every VALU instruction depends on, or has effects that operands do not show. */
    private static boolean isBarrier(MachineInstruction instruction) {
        return instruction.writesExec()
                || instruction.is(Flag.SIDE_EFFECTS)
                || instruction.is(Flag.WRITES_MODE)
                || instruction.is(Flag.WRITES_VCC)
                || instruction.is(Flag.TERMINATOR);
    }

    /** Whether a VALU instruction and another, which may be a pair, can change places. */
    private static boolean areIndependent(MachineInstruction moved, MachineInstruction other) {
        for (MachineInstruction half = other; half != null; half = half.second()) {
            for (int i = 0; i < half.operandCount(); i++) {
                if (half.operand(i) instanceof Registers registers
                        && (moved.writes(registers) || (i < half.resultCount() && moved.reads(registers)))) {
                    return false;
                }
            }
        }
        return true;
    }
}
