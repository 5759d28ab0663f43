package dev.wavesmith.amdgpu.compiler.registers;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;

import dev.wavesmith.amdgpu.compiler.analysis.LiveIntervals;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Surveys a function for its {@link Candidate}s. */
final class Candidates {
    private static final int LOOP_WEIGHT_SHIFT = 3;
    private static final int DEEPEST_WEIGHED_LOOP = 6;
    /** VCC goes only to a mask that lives no longer than so many positions, so that many can have it in turn. */
    private static final int LONGEST_STAY_IN_VCC = 48;

    private final MachineFunction function;
    private final LiveIntervals intervals;
    private final @Nullable Candidate[] byUnit;
    private final List<Candidate> all = new ArrayList<>();

    private Candidates(MachineFunction function, LiveIntervals intervals) {
        this.function = function;
        this.intervals = intervals;
        this.byUnit = new Candidate[function.unitCount()];
    }

    static List<Candidate> of(MachineFunction function, LiveIntervals intervals) {
        Candidates survey = new Candidates(function, intervals);
        for (MachineBlock block : function.blocks()) {
            int weight = weight(block);
            for (MachineInstruction instruction : block.code()) {
                survey.visit(instruction, weight);
            }
        }
        return survey.all;
    }

    /** About how many times more often than the entry a block runs. */
    static int weight(MachineBlock block) {
        return 1 << (LOOP_WEIGHT_SHIFT * Math.min(block.loopDepth(), DEEPEST_WEIGHED_LOOP));
    }

    private void visit(MachineInstruction instruction, int weight) {
        for (int index = 0; index < instruction.operandCount(); index++) {
            if (!(instruction.operand(index) instanceof Registers operand) || !operand.isVirtual()) {
                continue;
            }
            Candidate candidate = candidate(operand.unit());
            candidate.accesses += weight * operand.dwords();
            int offset = operand.unit() - candidate.registers.unit();
            if (instruction.isCopy()) {
                candidate.isCopied = true;
                if (instruction.operand(1 - index) instanceof Registers other
                        && !other.isVirtual()
                        && other.bank() == operand.bank()) {
                    candidate.addFixedHint(other.unit() - offset);
                }
            } else if (index < instruction.resultCount()) {
                hintResult(candidate, instruction, index, offset);
            }
        }
    }

    private void hintResult(Candidate candidate, MachineInstruction instruction, int index, int offset) {
        if (instruction.unit() == Unit.VALU
                && instruction.opcode().operand(index).isLaneMask()) {
            if (candidate.length <= LONGEST_STAY_IN_VCC * candidate.registers.dwords() && offset == 0) {
                candidate.addFixedHint(Units.VCC);
            }
            return;
        }
        // The scalar hint is for s_addk and s_mulk. That it follows the first source breaks a tie as llc does.
        Operand related = switch (instruction.opcode()) {
            case S_ADD_I32, S_MUL_I32 -> instruction.operand(Slot.SRC0);
            case V_FMA_F32, V_MAD_F32 -> instruction.operand(Slot.SRC2);
            default -> OFF;
        };
        if (related instanceof Registers source
                && source.bank() == candidate.registers.bank()
                && candidate.registers.dwords() == 1) {
            candidate.relatedUnit = source.unit();
        }
    }

    private Candidate candidate(int unit) {
        Registers whole = function.whole(unit);
        Candidate candidate = byUnit[whole.unit()];
        if (candidate == null) {
            candidate = new Candidate(whole);
            for (int dword = whole.unit(); dword < whole.end(); dword++) {
                for (int segment = intervals.first(dword);
                        segment != LiveIntervals.NONE;
                        segment = intervals.next(segment)) {
                    candidate.start = Math.min(candidate.start, intervals.start(segment));
                    candidate.end = Math.max(candidate.end, intervals.end(segment));
                    candidate.length += intervals.end(segment) - intervals.start(segment);
                }
            }
            byUnit[whole.unit()] = candidate;
            all.add(candidate);
        }
        return candidate;
    }
}
