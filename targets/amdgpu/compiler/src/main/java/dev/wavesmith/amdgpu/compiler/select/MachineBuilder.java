package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.UNDEFINED;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_READFIRSTLANE_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Gpu;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.base.CompileException;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.optimizer.analysis.BlockOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Appends instructions to a block, and first moves each source that the instruction cannot take as it is into a register
 * that it can. So the selectors need not know about literals, register banks or the constant bus.
 */
final class MachineBuilder {
    private final MachineFunction function;
    private final Target target;
    private final SourceLegalizer legalizer;
    private final RecentCopies copies;
    private Block irBlock;
    private int count;
    private MachineBlock block = new MachineBlock(null, 0);
    private @Nullable Instruction origin;
    private @Nullable Operand inM0;
    private final List<MachineInstruction> writesOfM0 = new ArrayList<>();
    private boolean losesM0;
    private boolean hasFlatAccess;
    private LaneMode laneMode = LaneMode.ANY;
    private boolean isNested;

    MachineBuilder(MachineFunction function, BlockOrder order) {
        this.copies = new RecentCopies(order);
        this.irBlock = function.function().entry();
        this.function = function;
        this.target = function.target();
        this.legalizer = new SourceLegalizer(this, target);
    }

    /** Lays out a block after the others, and goes on in it. */
    void begin(MachineBlock next) {
        function.append(next);
        next.setNested(isNested);
        block = next;
        inM0 = null;
    }

    /** Ends the block at hand, and begins one that is deeper in loops by so much. */
    MachineBlock goOn(int deeper) {
        MachineBlock next = new MachineBlock(null, block.loopDepth() + deeper);
        block.laneSuccessors().add(next);
        branch(GpuOpcode.S_BRANCH, next);
        begin(next);
        return next;
    }

    MachineBlock block() {
        return block;
    }

    /** The IR block that is being selected. */
    Block irBlock() {
        return irBlock;
    }

    void setOrigin(Instruction instruction) {
        irBlock = instruction.block();
        origin = instruction;
    }

    LaneMode laneMode() {
        return laneMode;
    }

    /** The mode of the instructions that follow. */
    void setLaneMode(LaneMode mode) {
        laneMode = mode;
    }

    /** Whether the blocks that follow are {@linkplain MachineBlock#isNested nested}. */
    void setNested(boolean nested) {
        isNested = nested;
    }

    boolean hasFlatAccess() {
        return hasFlatAccess;
    }

    Registers newRegisters(Bank bank, int dwords) {
        return function.newRegisters(bank, dwords);
    }

    Registers newMask() {
        return newRegisters(Bank.SGPR, target.laneMaskDwords());
    }

    /** Computes into new registers, and returns the first result. */
    Registers compute(GpuOpcode opcode, Operand... sources) {
        return add(prepare(opcode, sources)).registers(0);
    }

    /** An instruction with new registers for its results, to be {@linkplain #add added} once its fields are set. */
    MachineInstruction prepare(GpuOpcode opcode, Operand... sources) {
        int results = opcode.resultCount();
        Operand[] operands = new Operand[results + sources.length];
        for (int index = 0; index < results; index++) {
            OperandSpec spec = opcode.operand(index);
            operands[index] =
                    newRegisters(spec.operandClass().allowsVgpr() ? Bank.VGPR : Bank.SGPR, spec.dwords(target));
        }
        for (int index = 0; index < sources.length; index++) {
            operands[results + index] = sources[index];
        }
        return new MachineInstruction(opcode, operands);
    }

    /** Adds an instruction whose results are among the operands. */
    MachineInstruction emit(GpuOpcode opcode, Operand... operands) {
        return add(new MachineInstruction(opcode, operands));
    }

    MachineInstruction add(MachineInstruction instruction) {
        if (!instruction.opcode().existsOn(target) && !OperandRules.commute(instruction, target)) {
            throw lacks(instruction.opcode());
        }
        int tied = instruction.opcode().tiedOperand();
        if (tied >= 0 && instruction.operand(0) instanceof Registers result) {
            copy(result, instruction.operand(tied));
            instruction.setOperand(tied, result);
        }
        legalizer.legalize(instruction);
        if (instruction.opcode().readsImplicitly(RegisterFile.M0, target)) {
            instruction.alsoReading(Registers.M0);
        }
        if (instruction.is(Flag.READS_VCC)) {
            instruction.alsoReading(Registers.vcc(target));
        }
        hasFlatAccess |= instruction.unit() == Unit.FLAT;
        return append(instruction);
    }

    /** Adds an instruction as it is. */
    MachineInstruction append(MachineInstruction instruction) {
        block.instructions().add(instruction.setOrigin(origin).setLaneMode(laneMode));
        count++;
        if (instruction.is(Flag.CALL)) {
            copies.clear();
            inM0 = null;
            losesM0 = true;
        }
        return instruction;
    }

    /** Copies between any banks. A value that goes from VGPRs to SGPRs must be uniform. */
    void copy(Registers to, Operand from) {
        if (from == OFF) {
            append(new MachineInstruction(UNDEFINED, to));
        } else if (to.bank() == Bank.AGPR) {
            append(new MachineInstruction(COPY, to, in(Bank.VGPR, from, to.dwords())));
        } else if (!to.isVector() && from instanceof Registers source && source.isVector()) {
            for (int dword = 0; dword < to.dwords(); dword++) {
                append(new MachineInstruction(V_READFIRSTLANE_B32, to.dword(dword), source.dword(dword)));
            }
        } else {
            append(new MachineInstruction(COPY, to, from));
        }
    }

    /**
     * Copies dwords one by one, but in pairs where one move can do that: neighbouring SGPRs, zeros, and the last two
     * words of descriptors, which are mostly the same for all buffers.
     */
    void copy(Registers to, Operand[] dwords) {
        for (int dword = 0; dword < dwords.length; dword++) {
            Bits pair = dword % 2 == 0
                            && dword + 1 < dwords.length
                            && dwords[dword] instanceof Bits low
                            && dwords[dword + 1] instanceof Bits high
                    ? Bits.of(low, high)
                    : null;
            if (pair != null && (pair.equals(Bits.ZERO) || (to.bank() == Bank.SGPR && to.isVirtual()))) {
                copy(to.part(dword++, 2), pair.equals(Bits.ZERO) ? pair : in(Bank.SGPR, pair, 2));
            } else if (to.bank() == Bank.SGPR
                    && dword % 2 == 0
                    && scalarPair(dwords, dword) instanceof Registers both) {
                copy(to.part(dword++, 2), both);
            } else {
                copy(to.dword(dword), dwords[dword]);
            }
        }
    }

    /** The aligned pair of virtual SGPRs that starts with one of these dwords and goes on with the next, or null. */
    private @Nullable Registers scalarPair(Operand[] dwords, int first) {
        if (first + 1 == dwords.length
                || !(dwords[first] instanceof Registers low)
                || !low.isVirtual()
                || low.isVector()) {
            return null;
        }
        Registers whole = function.whole(low.unit());
        int offset = low.unit() - whole.unit();
        return offset % 2 == 0 && offset + 1 < whole.dwords() && dwords[first + 1].equals(whole.dword(offset + 1))
                ? whole.part(offset, 2)
                : null;
    }

    /**
     * A copy of registers that were updated in place. It is written only once, so coalescing can tell when a loop's phi
     * holds the same value, and then removes the copy with the others.
     */
    Registers settled(Registers updated) {
        Registers value = newRegisters(updated.bank(), updated.dwords());
        copy(value, updated);
        return value;
    }

    /** The value in registers of a bank: its own, a recent copy, or a new one. */
    Registers in(Bank bank, Operand value, int dwords) {
        if (value instanceof Registers registers && registers.bank() == bank) {
            return registers;
        }
        boolean mayChange = value instanceof Registers registers && !registers.isVirtual();
        Operand[] parts = {value};
        Registers copy = mayChange ? null : copies.find(bank, dwords, parts, irBlock, count);
        if (copy == null) {
            copy = newRegisters(bank, dwords);
            copy(copy, value);
            copies.add(copy, parts, irBlock, count);
        }
        return copy;
    }

    /** A tuple of these dwords: a recent one, or a new one. */
    Registers gather(Bank bank, Operand[] dwords) {
        Registers tuple = copies.find(bank, dwords.length, dwords, irBlock, count);
        if (tuple == null) {
            tuple = newRegisters(bank, dwords.length);
            copy(tuple, dwords);
            copies.add(tuple, dwords, irBlock, count);
        }
        return tuple;
    }

    /** Stops reusing earlier copies, which other lanes made. */
    void forgetCopies() {
        copies.clear();
    }

    /** Lets no instruction move across this place. */
    void keepOrder() {
        append(new MachineInstruction(GpuOpcode.SCHEDULE_BARRIER, Bits.ZERO));
    }

    void setM0(Operand value) {
        if (!value.equals(inM0)) {
            copy(Registers.M0, OperandRules.isVgpr(value) ? in(Bank.SGPR, value, 1) : value);
            writesOfM0.add(block.instructions().getLast());
            losesM0 |= value == OFF;
            inM0 = value;
        }
    }

    /** Each block sets M0 for itself. Once all are selected, this keeps only the entry's write if the others repeat it. */
    void dropRepeatedWritesOfM0() {
        if (losesM0 || writesOfM0.size() < 2 || !function.entry().instructions().contains(writesOfM0.getFirst())) {
            return;
        }
        MachineInstruction first = writesOfM0.getFirst();
        if (writesOfM0.stream().allMatch(write -> write.operand(1).equals(first.operand(1)))) {
            Set<MachineInstruction> repeats = new HashSet<>(writesOfM0.subList(1, writesOfM0.size()));
            function.blocks()
                    .forEach(each -> each.instructions().retain(instruction -> !repeats.contains(instruction)));
        }
    }

    void branch(GpuOpcode opcode, MachineBlock destination) {
        append(new MachineInstruction(opcode, destination));
        block.addWaveSuccessor(destination);
    }

    /** An error at the instruction that is being selected. */
    CompileException error(String message) {
        String text = "in function '" + function.function().name() + "': " + message;
        return origin == null ? function.function().error(text) : origin.error(text);
    }

    CompileException lacks(GpuOpcode opcode) {
        return lacks(opcode.name().toLowerCase(Locale.ROOT), opcode::existsOn);
    }

    /** An error that says what this GPU lacks, and which ones have it. */
    CompileException lacks(String missing, Predicate<Gpu> hasIt) {
        StringJoiner gpus = new StringJoiner(", ", "; these have it: ", "").setEmptyValue("");
        for (Gpu gpu : Gpu.values()) {
            if (!gpu.isGeneric() && hasIt.test(gpu)) {
                gpus.add(gpu.processorName());
            }
        }
        String what = origin != null && origin.is(Opcode.CALL) ? origin.callee().name() : "this operation";
        return error(what + " needs " + missing + ", which " + target.gpu() + " lacks" + gpus);
    }
}
