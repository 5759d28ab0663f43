package dev.wavesmith.amdgpu.compiler.interlock;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.AluDelay;
import dev.wavesmith.amdgpu.isa.AluDelay.Dependency;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.List;

/**
 * Tells RDNA 3 with {@code s_delay_alu} when an ALU instruction needs a result that is not ready, so that it runs another
 * wave instead of stalling the pipeline. The hints change speed only, so a block takes its state just from the block
 * that falls into it.
 */
public final class InsertDelays implements MachinePass {
    @Override
    public String name() {
        return "insert-delays";
    }

    @Override
    public void run(MachineFunction function) {
        if (!function.target().has(Feature.DELAY_ALU)) {
            return;
        }
        Results results = new Results(function);
        List<MachineBlock> following = List.of();
        for (MachineBlock block : function.blocks()) {
            if (!following.contains(block)) {
                results.drain();
            }
            block.setInstructions(results.rewrite(block.code()));
            following = block.waveSuccessors();
        }
    }

    /** The results that are on their way through the ALUs. */
    private static final class Results {
        // How far back a hint can point.
        private static final int MAX_VALU_DISTANCE = 4;
        private static final int MAX_TRANSCENDENTAL_DISTANCE = 3;
        private static final int MAX_SALU_CYCLES = 3;
        private static final int LONGEST_LATENCY = 64;
        private static final int NONE = Integer.MAX_VALUE;

        private final MachineModel model;

        /** By unit: the cycle from which it can be read, what wrote it, and how many of its kind had issued before. */
        private final int[] readyAt;

        private final MachineInstruction[] writers = new MachineInstruction[Units.FIRST_VIRTUAL];
        private final int[] serials;
        private int cycle;
        private int valus;
        private int transcendentals;

        // What the instruction at hand needs.
        private int valuDistance;
        private int transcendentalDistance;
        private int saluCycles;

        private InstructionList out = new InstructionList(0);
        /** The position of the last hint, if it has a free slot; else -1. */
        private int openHint;

        Results(MachineFunction function) {
            model = new MachineModel(function.target());
            readyAt = function.scratch().zeros(Units.FIRST_VIRTUAL);
            serials = function.scratch().zeros(Units.FIRST_VIRTUAL);
        }

        void drain() {
            cycle += LONGEST_LATENCY;
        }

        InstructionList rewrite(MachineInstruction[] code) {
            out = new InstructionList(code.length + code.length / 2);
            openHint = -1;
            int addressPartsLeft = 0;
            for (MachineInstruction instruction : code) {
                Unit unit = instruction.unit();
                if (unit == Unit.VALU || unit == Unit.SALU) {
                    collectNeeds(instruction);
                    if (addressPartsLeft == 0) {
                        hint(instruction);
                    }
                    issue(instruction);
                    boolean startsAddress = instruction.opcode() == GpuOpcode.S_GETPC_B64;
                    addressPartsLeft = startsAddress ? 2 : Math.max(addressPartsLeft - 1, 0);
                } else if (waitsForAlus(instruction)) {
                    drain();
                }
                out.add(instruction);
                cycle++;
            }
            return out;
        }

        private static boolean waitsForAlus(MachineInstruction instruction) {
            Unit unit = instruction.unit();
            return unit.isVectorMemory()
                    || unit == Unit.LDS
                    || unit == Unit.EXPORT
                    || instruction.is(Flag.CALL)
                    || AluWait.waitsFor(AluWait.VECTOR_RESULTS, instruction);
        }

        private void collectNeeds(MachineInstruction instruction) {
            valuDistance = NONE;
            transcendentalDistance = NONE;
            saluCycles = 0;
            for (MachineInstruction half = instruction; half != null; half = half.second()) {
                GpuOpcode opcode = half.opcode();
                boolean impliesVcc = half.chosenEncoding() == Encoding.E32 || half.chosenEncoding() == Encoding.DUAL;
                for (int i = half.resultCount(); i < opcode.operandCount(); i++) {
                    if (half.operand(i) instanceof Registers source
                            && !(impliesVcc && opcode.operand(i).isLaneMask())) {
                        for (int unit = source.unit(); unit < source.end(); unit++) {
                            collectNeed(unit, half);
                        }
                    }
                }
            }
        }

        /**
         * Once one reader has waited for a result, no later one has to. A scalar instruction is not issued until the VALU
         * has written its SGPRs, so it stalls nothing.
         */
        private void collectNeed(int unit, MachineInstruction reader) {
            if (readyAt[unit] <= cycle) {
                return;
            }
            if (writers[unit].unit() == Unit.SALU) {
                saluCycles = Math.max(saluCycles, readyAt[unit] - cycle);
            } else if (reader.unit() == Unit.VALU && writers[unit].is(Flag.TRANSCENDENTAL)) {
                transcendentalDistance = Math.min(transcendentalDistance, transcendentals - serials[unit]);
            } else if (reader.unit() == Unit.VALU) {
                valuDistance = Math.min(valuDistance, valus - serials[unit]);
            }
            readyAt[unit] = 0;
        }

        private void hint(MachineInstruction instruction) {
            Dependency first = Dependency.NO_DEP;
            Dependency second = Dependency.NO_DEP;
            if (saluCycles > 0) {
                first = Dependency.salu(Math.min(saluCycles, MAX_SALU_CYCLES));
            }
            if (valuDistance <= MAX_VALU_DISTANCE) {
                second = first;
                first = Dependency.valu(valuDistance);
            }
            if (transcendentalDistance <= MAX_TRANSCENDENTAL_DISTANCE) {
                second = first;
                first = Dependency.transcendental(transcendentalDistance);
            }
            if (first == Dependency.NO_DEP) {
                return;
            }
            int skip = out.size() - openHint - 1;
            if (second == Dependency.NO_DEP && openHint >= 0 && skip <= AluDelay.MAX_SKIP) {
                MachineInstruction earlier = out.get(openHint);
                Dependency kept = AluDelay.unpack((int) ((Bits) earlier.operand(0)).value())
                        .first();
                earlier.setOperand(0, Bits.of(new AluDelay(kept, skip, first).pack()));
                openHint = -1;
            } else {
                openHint = second == Dependency.NO_DEP ? out.size() : -1;
                Bits operand = Bits.of(new AluDelay(first, 0, second).pack());
                out.add(new MachineInstruction(GpuOpcode.S_DELAY_ALU, operand).setOrigin(instruction.origin()));
            }
        }

        private void issue(MachineInstruction instruction) {
            int serial = 0;
            if (instruction.unit() == Unit.VALU) {
                serial = instruction.is(Flag.TRANSCENDENTAL) ? transcendentals++ : valus++;
            }
            for (MachineInstruction half = instruction; half != null; half = half.second()) {
                for (int i = 0; i < half.resultCount(); i++) {
                    if (half.operand(i) instanceof Registers result && result.unit() != Units.NULL) {
                        for (int unit = result.unit(); unit < result.end(); unit++) {
                            readyAt[unit] = cycle + model.latency(half.opcode(), half.fields());
                            writers[unit] = half;
                            serials[unit] = serial;
                        }
                    }
                }
            }
        }
    }
}
