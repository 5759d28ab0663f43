package dev.wavesmith.amdgpu.compiler.emit;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.interlock.AluWait;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.encoding.Encoder;
import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.ir.CallingConvention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the code for branches whose target is too far for their 16 bits. It adds the distance to the program counter in
 * a pair of SGPRs that is dead at the target. This comes after all other passes, so the code brings its own waits, and
 * it keeps SCC by carrying it in the lowest bit of the address.
 */
final class LongBranches {
    // The SGPRs that a callee may overwrite.
    private static final int FIRST_TEMPORARY = 4;
    private static final int TEMPORARIES_END = 30;
    private static final int FIRST_GRAPHICS_TEMPORARY = 36;
    private static final int GRAPHICS_TEMPORARIES_END = 64;
    private static final int SAMPLE_DISTANCE = 1 << 20;

    /** The stack and frame pointers, which calls use without an operand. */
    private static final Registers STACK_POINTERS = Registers.sgpr(32, 2);

    /** A long branch as bytes, which hold its distance, less a constant, at {@code distanceAt}. */
    private record Form(ByteWriter bytes, int distanceAt, int offsetAtZero) {}

    private record Shape(GpuOpcode branch, Register pair, boolean isBackwards) {}

    private final MachineFunction function;
    private final Encoder encoder;

    /** By block: a bit for each aligned pair of SGPRs whose even half is live, and one for each whose odd half is. */
    private final long[] liveIn;

    private final Map<Shape, Form> forms = new HashMap<>();
    private int sgprs;

    LongBranches(MachineFunction function, Encoder encoder) {
        this.function = function;
        this.encoder = encoder;
        List<MachineBlock> blocks = function.blocks();
        liveIn = new long[2 * blocks.size()];
        long[] written = new long[liveIn.length];
        for (MachineBlock block : blocks) {
            survey(block, written);
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int half = liveIn.length - 1; half >= 0; half--) {
                long live = liveIn[half];
                for (MachineBlock successor : blocks.get(half / 2).waveSuccessors()) {
                    live |= liveIn[2 * successor.index() + half % 2] & ~written[half];
                }
                changed |= live != liveIn[half];
                liveIn[half] = live;
            }
        }
    }

    /** The number of SGPRs that the jumps made so far need. */
    int sgprs() {
        return sgprs;
    }

    /** The replacement for a branch that stands {@code distance} bytes before its target; its size is fixed. */
    List<GpuInstruction> expand(GpuOpcode branch, MachineBlock destination, int distance) {
        return expand(branch, freePair(destination), distance);
    }

    /** Appends the bytes of that replacement. */
    void encode(GpuOpcode branch, MachineBlock destination, int distance, ByteWriter out) {
        Form form = formOf(new Shape(branch, freePair(destination), distance < 0));
        int start = out.size();
        out.bytes(form.bytes());
        out.patch(start + form.distanceAt(), distance + (long) form.offsetAtZero(), Integer.BYTES);
    }

    /** How many those are. */
    int size(GpuOpcode branch) {
        return formOf(new Shape(branch, Register.sgpr(0, 2), false)).bytes().size();
    }

    private Form formOf(Shape shape) {
        return forms.computeIfAbsent(shape, _ -> {
            int distance = shape.isBackwards() ? -SAMPLE_DISTANCE : SAMPLE_DISTANCE;
            ByteWriter bytes = new ByteWriter();
            Form form = null;
            for (GpuInstruction part : expand(shape.branch(), shape.pair(), distance)) {
                int[] words = encoder.encode(part).words();
                if (words.length > 1) {
                    form = new Form(bytes, bytes.size() + Integer.BYTES, words[1] - distance);
                }
                for (int word : words) {
                    bytes.u32(word);
                }
            }
            return requireNonNull(form);
        });
    }

    private List<GpuInstruction> expand(GpuOpcode branch, Register pair, int distance) {
        Register low = pair.part(0, 1);
        Register high = pair.part(1, 1);
        List<GpuInstruction> code = new ArrayList<>();
        code.add(
                function.target().has(Feature.SPLIT_WAIT_COUNTERS)
                        ? GpuInstruction.of(GpuOpcode.S_WAIT_KMCNT, Immediate.of(0))
                        : GpuInstruction.of(GpuOpcode.S_WAITCNT, Immediate.of(0)));
        int offset = distance - (code.size() + (branch == GpuOpcode.S_BRANCH ? 1 : 2)) * Integer.BYTES;
        write(code, GpuOpcode.S_GETPC_B64, pair);
        if (function.target().has(Feature.GETPC_ZERO_EXTENDS)) {
            write(code, GpuOpcode.S_SEXT_I32_I16, high, high);
        }
        write(code, GpuOpcode.S_ADDC_U32, low, low, new Immediate(offset, true));
        write(code, GpuOpcode.S_ADDC_U32, high, high, Immediate.of(offset < 0 ? -1 : 0));
        code.add(GpuInstruction.of(GpuOpcode.S_BITCMP1_B32, low, Immediate.of(0)));
        write(code, GpuOpcode.S_BITSET0_B32, low, Immediate.of(0), low);
        code.add(GpuInstruction.of(GpuOpcode.S_SETPC_B64, pair));
        if (branch != GpuOpcode.S_BRANCH) {
            code.addFirst(GpuInstruction.of(opposite(branch), Immediate.of(code.size() + 1L)));
        }
        return code;
    }

    /** Adds an instruction that writes SGPRs, and waits for it where the hardware may not. */
    private void write(List<GpuInstruction> code, GpuOpcode opcode, GpuOperand... operands) {
        Target target = function.target();
        code.add(GpuInstruction.of(opcode, operands));
        if (target.has(Feature.HAZARD_SGPR_READ_THEN_WRITE)
                || (target.has(Feature.HAZARD_VALU_MASK_WRITE) && !target.isWave32())) {
            code.add(GpuInstruction.of(
                    GpuOpcode.S_WAITCNT_DEPCTR, Immediate.of(AluWait.operand(AluWait.SGPRS_FROM_SALU))));
        }
    }

    private static GpuOpcode opposite(GpuOpcode branch) {
        return switch (branch) {
            case S_CBRANCH_SCC0 -> GpuOpcode.S_CBRANCH_SCC1;
            case S_CBRANCH_SCC1 -> GpuOpcode.S_CBRANCH_SCC0;
            case S_CBRANCH_VCCZ -> GpuOpcode.S_CBRANCH_VCCNZ;
            case S_CBRANCH_VCCNZ -> GpuOpcode.S_CBRANCH_VCCZ;
            case S_CBRANCH_EXECZ -> GpuOpcode.S_CBRANCH_EXECNZ;
            case S_CBRANCH_EXECNZ -> GpuOpcode.S_CBRANCH_EXECZ;
            default -> throw new IllegalArgumentException(branch + " has no opposite");
        };
    }

    private Register freePair(MachineBlock destination) {
        CallingConvention convention = function.function().callingConvention();
        boolean isGraphics = convention.isGraphicsCallee();
        int end = function.limits().sgprBudget();
        if (!convention.isKernel() && !convention.isShader()) {
            end = Math.min(end, isGraphics ? GRAPHICS_TEMPORARIES_END : TEMPORARIES_END);
        }
        long live = liveIn[2 * destination.index()] | liveIn[2 * destination.index() + 1];
        for (int first = isGraphics ? FIRST_GRAPHICS_TEMPORARY : FIRST_TEMPORARY; first + 2 <= end; first += 2) {
            if ((live >> (first / 2) & 1) == 0 && first != STACK_POINTERS.unit()) {
                sgprs = Math.max(sgprs, first + 2);
                return Register.sgpr(first, 2);
            }
        }
        throw function.function()
                .error("'" + function.function().name() + "' has a branch of over 128 KiB and no free SGPRs for it");
    }

    /** Notes the SGPRs that a block reads before it writes them, and those that it writes. */
    private void survey(MachineBlock block, long[] written) {
        for (MachineInstruction instruction : block.code()) {
            for (MachineInstruction half = instruction; half != null; half = half.second()) {
                for (int i = half.operandCount() - 1; i >= 0; i--) {
                    if (half.operand(i) instanceof Registers registers && !registers.isVector()) {
                        long[] noted = i < half.resultCount() ? written : liveIn;
                        for (int unit = registers.unit(); unit < registers.end(); unit++) {
                            int at = 2 * block.index() + unit % 2;
                            noted[at] |= 1L << (unit / 2) & ~written[at];
                        }
                    }
                }
            }
        }
    }
}
