package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.abi.FloatMode;
import dev.wavesmith.amdgpu.compiler.abi.FunctionAttribute;
import dev.wavesmith.amdgpu.compiler.abi.FunctionLimits;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.lower.BufferOffset;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.optimizer.analysis.Divergence;
import dev.wavesmith.optimizer.analysis.EarlierWrites;
import dev.wavesmith.optimizer.analysis.KnownBits;
import dev.wavesmith.optimizer.analysis.TargetModel;
import org.jspecify.annotations.Nullable;

/** The state of selecting one function, and the facts about it that the selectors ask for. */
final class Selection {
    private final MachineFunction machineFunction;
    private final Platform platform;
    private final Divergence divergence;
    private final FloatMode floatMode;
    private final CacheControl caches;
    private final KnownBits knownBits;
    private final MachineBuilder builder;
    private final Values values;
    private final Dwords dwords;
    private final Comparisons comparisons;
    private final Inputs inputs;
    private final StackObjects stack;
    private final @Nullable MachineInstruction[] lastInstructions;
    private final TargetModel model;
    private @Nullable EarlierWrites earlierWrites;

    Selection(MachineFunction machineFunction, Platform platform, TargetModel model, Divergence divergence) {
        Function function = machineFunction.function();
        this.machineFunction = machineFunction;
        this.platform = platform;
        this.divergence = divergence;
        caches = CacheControl.of(machineFunction.target(), platform);
        floatMode = FloatMode.of(function);
        this.model = model;
        knownBits = new KnownBits(model);
        builder = new MachineBuilder(machineFunction, divergence.order());
        values = new Values(machineFunction, builder);
        dwords = new Dwords(builder, values, machineFunction.target());
        lastInstructions = new MachineInstruction[function.valueIdBound()];
        comparisons = new Comparisons(this);
        inputs = new Inputs(this);
        stack = new StackObjects(this);
    }

    MachineFunction machineFunction() {
        return machineFunction;
    }

    Function function() {
        return machineFunction.function();
    }

    Target target() {
        return machineFunction.target();
    }

    Platform platform() {
        return platform;
    }

    FunctionLimits limits() {
        return machineFunction.limits();
    }

    Divergence divergence() {
        return divergence;
    }

    MachineBuilder builder() {
        return builder;
    }

    Values values() {
        return values;
    }

    Dwords dwords() {
        return dwords;
    }

    Comparisons comparisons() {
        return comparisons;
    }

    Inputs inputs() {
        return inputs;
    }

    StackObjects stack() {
        return stack;
    }

    MaskOpcodes masks() {
        return MaskOpcodes.of(target());
    }

    Registers exec() {
        return Registers.exec(target());
    }

    /** The IR block that is being selected. */
    Block block() {
        return builder.irBlock();
    }

    void begin(Instruction instruction) {
        builder.setOrigin(instruction);
    }

    void end(Instruction instruction) {
        InstructionList code = builder.block().instructions();
        MachineInstruction last = code.size() == 0 ? null : code.get(code.size() - 1);
        if (last != null && last.origin() == instruction) {
            lastInstructions[instruction.id()] = last;
        }
    }

    /** The last of the machine instructions that were made for an IR instruction, if any were. */
    @Nullable
    MachineInstruction lastInstructionOf(Instruction instruction) {
        return lastInstructions[instruction.id()];
    }

    boolean fitsUnsigned(Value value, int bits) {
        return knownBits.fitsUnsigned(value, bits);
    }

    BufferOffset bufferOffset(Value offset) {
        return BufferOffset.of(offset, knownBits);
    }

    boolean fitsSigned(Value value, int bits) {
        return knownBits.fitsSigned(value, bits);
    }

    /** Whether a load is of memory that never changes. */
    boolean isInvariant(Instruction load) {
        return switch (load.pointer().type().addressSpace()) {
            case AmdgpuSpace.CONSTANT, AmdgpuSpace.CONSTANT_32_BIT -> true;
            case AmdgpuSpace.GLOBAL -> load.metadata("invariant.load") != null;
            default -> false;
        };
    }

    /** Whether a load is of global memory that the kernel cannot have written yet. */
    boolean isUnwritten(Instruction load) {
        if (!function().isKernel() || load.pointer().type().addressSpace() != AmdgpuSpace.GLOBAL) {
            return false;
        }
        if (earlierWrites == null) {
            earlierWrites = new EarlierWrites(function(), model);
        }
        return load.metadata("amdgpu.noclobber") != null || !earlierWrites.mayBeWrittenBefore(load);
    }

    /** The high half of every address in the 32-bit constant address space. */
    Bits highAddressBits() {
        Integer bits = FunctionAttribute.CONSTANT_HIGH_BITS.bits(function());
        return bits == null ? Bits.ZERO : Bits.of(bits.intValue());
    }

    CacheControl caches() {
        return caches;
    }

    FloatMode floatMode() {
        return floatMode;
    }

    CompileException cannotSelect(Instruction instruction) {
        if (instruction.is(Opcode.CALL)) {
            return builder.error(instruction.callee().name() + " " + whyNot(instruction));
        }
        Type type = instruction.operandCount() > 0 ? instruction.operand(0).type() : instruction.type();
        return builder.error(
                "'" + instruction.opcode().keyword() + "' of " + type + " is not supported on " + target().gpu());
    }

    private String whyNot(Instruction call) {
        return call.is(Intrinsic.UNKNOWN)
                ? "is not an intrinsic that Wavesmith knows"
                : "is not supported on " + target().gpu();
    }
}
