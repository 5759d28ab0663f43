package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.InstructionList;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.internal.Marker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code of a function as far as {@link CombineInstructions} has walked it: who wrote each register, and how many read it. */
final class Combining {
    /** A constant that was last used more instructions ago is made again, rather than kept alive. */
    private static final int REUSE_DISTANCE = 512;

    private record HeldConstant(Registers registers, int lastUse) {}

    private final MachineFunction function;
    private final Target target;
    private final List<@Nullable MachineInstruction> code;
    private final int[] blockStarts;
    private final Map<Bits, HeldConstant> scalarConstants = new HashMap<>();
    private final Map<Bits, HeldConstant> vectorConstants = new HashMap<>();

    // By unit. Position 0 of the code holds no instruction.
    private int[] writtenAt;
    private int[] reads;

    /** From this position on, all instructions run in the same lanes and the same mode. */
    private int regionStart;

    private int lastStore;
    private @Nullable Instruction origin;
    private boolean isWaveWide;

    Combining(MachineFunction function) {
        this.function = function;
        target = function.target();
        blockStarts = new int[function.blocks().size() + 1];
        writtenAt = new int[function.unitCount()];
        reads = new int[function.unitCount()];
        code = new ArrayList<>(function.instructionCount() * 9 / 8 + 1);
        code.add(null);
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                countReads(instruction);
            }
        }
    }

    Target target() {
        return target;
    }

    /** Whether the program may round in another way than to nearest. */
    boolean hasDynamicRounding() {
        return function.function().attributes().has(Marker.STRICTFP);
    }

    /** Whether an instruction reads whole registers of its own lane. */
    static boolean isPlain(MachineInstruction instruction) {
        return instruction.chosenEncoding() == null || instruction.chosenEncoding() == Encoding.E32;
    }

    void begin(MachineBlock block) {
        blockStarts[block.index()] = code.size();
        regionStart = code.size();
    }

    /** What is inserted from now on stands for the same source as this instruction, and writes the same lanes. */
    void visit(MachineInstruction instruction) {
        origin = instruction.origin();
        isWaveWide = instruction.operandCount() > 0
                && instruction.operand(0) instanceof Registers result
                && function.frame().isWaveWide(result.unit());
    }

    /** Passes an instruction that was in the code before. */
    void add(MachineInstruction instruction) {
        noteWrites(instruction, code.size());
        lastStore = instruction.is(Flag.MAY_STORE) || instruction.isBarrier() || isOrdered(instruction)
                ? code.size()
                : lastStore;
        code.add(instruction);
        if (instruction.writesExec()
                || instruction.is(Flag.WRITES_MODE)
                || instruction.is(Flag.CALL)
                || instruction.opcode() == GpuOpcode.INLINE_ASSEMBLY) {
            regionStart = code.size();
        }
    }

    private static boolean isOrdered(MachineInstruction instruction) {
        return instruction.memory() instanceof AccessedMemory memory && memory.kind() == AccessedMemory.Kind.ORDERED;
    }

    /** Puts a new instruction before the one at hand. */
    void insert(MachineInstruction instruction) {
        announce(instruction);
        add(instruction);
    }

    /** Takes in a new instruction, which the rules may then change before it is {@linkplain #add added}. */
    void announce(MachineInstruction instruction) {
        countReads(instruction.setOrigin(origin));
    }

    /** Turns the instruction at hand into another with the same result, and drops what only it needed. */
    void rewrite(MachineInstruction instruction, MachineInstruction replacement) {
        countReads(replacement);
        release(instruction);
        instruction.become(replacement);
    }

    /** Makes the instruction at hand read another operand. */
    void setSource(MachineInstruction instruction, int index, Operand source) {
        countRead(source);
        release(instruction.operand(index));
        instruction.setOperand(index, source);
    }

    /** Puts another instruction where the one that wrote a register stands, or takes that out. */
    void replaceProducer(Registers register, @Nullable MachineInstruction replacement) {
        int position = writtenAt[register.unit()];
        MachineInstruction producer = requireNonNull(code.set(position, replacement));
        if (replacement != null) {
            countReads(replacement.setOrigin(producer.origin()));
            noteWrites(replacement, position);
        }
        release(producer);
    }

    /** Takes out a move that nothing reads any more, and the instruction before it that gave its register an old value. */
    void removeMove(Registers register) {
        int start = writtenAt[register.unit()] - 1;
        MachineInstruction old = requireNonNull(code.set(start, null));
        replaceProducer(register, null);
        release(old);
    }

    /** The instruction that wrote a VGPR in the same lanes, if its sources still hold what it read. */
    @Nullable
    MachineInstruction producer(Operand operand) {
        if (!(operand instanceof Registers register) || !isVgpr(register) || writtenAt[register.unit()] < regionStart) {
            return null;
        }
        int position = writtenAt[register.unit()];
        MachineInstruction producer = code.get(position);
        for (int index = 1; producer != null && index < producer.operandCount(); index++) {
            if (producer.operand(index) instanceof Registers source && writtenAt[source.unit()] > position) {
                return null;
            }
        }
        return producer;
    }

    /** The same, if nothing else reads its result. */
    @Nullable
    MachineInstruction foldable(Operand operand) {
        return readCount(operand) == 1 ? producer(operand) : null;
    }

    /** The instruction that wrote a register before the last one did, if that is the one just before it. */
    @Nullable
    MachineInstruction beforeProducer(Registers register) {
        return code.get(writtenAt[register.unit()] - 1);
    }

    int readCount(Operand operand) {
        return operand instanceof Registers register ? reads[register.unit()] : 0;
    }

    boolean isWrittenBefore(Registers first, Registers second) {
        return writtenAt[first.unit()] < writtenAt[second.unit()];
    }

    /** Whether a load that wrote this register would still read the same here. */
    boolean canReload(Registers register) {
        return lastStore < writtenAt[register.unit()];
    }

    /** Whether it is one virtual VGPR. */
    static boolean isVgpr(Operand operand) {
        return operand instanceof Registers register
                && register.bank() == Bank.VGPR
                && register.dwords() == 1
                && register.isVirtual();
    }

    /** The bits of a constant, or of a register that selection put one in. */
    @Nullable
    Bits constant(Operand operand) {
        if (operand instanceof Registers register && register.isVirtual() && register.dwords() == 1) {
            MachineInstruction producer = code.get(writtenAt[register.unit()]);
            return producer != null
                            && producer.isCopy()
                            && producer.operand(0).equals(register)
                            && producer.operand(1) instanceof Bits bits
                    ? bits
                    : null;
        }
        return operand instanceof Bits bits ? bits : null;
    }

    /** A constant as a source of a 64-bit encoding that has no other on the constant bus. */
    Operand asSource(Bits bits) {
        return target.has(Feature.VOP3_LITERAL) || InlineConstants.isInline(bits.value(), ValueType.B32, target)
                ? bits
                : in(Bank.SGPR, bits);
    }

    Registers in(Bank bank, Bits bits) {
        Map<Bits, HeldConstant> constants = bank == Bank.SGPR ? scalarConstants : vectorConstants;
        HeldConstant known = constants.get(bits);
        boolean isAtHand = known != null
                && known.lastUse() >= Math.max(regionStart, code.size() - REUSE_DISTANCE)
                && code.get(writtenAt[known.registers().unit()]) != null;
        Registers registers = known != null && isAtHand ? known.registers() : newRegister(bank);
        if (!isAtHand) {
            insert(new MachineInstruction(COPY, registers, bits));
        }
        constants.put(bits, new HeldConstant(registers, code.size()));
        return registers;
    }

    Registers newRegister(Bank bank) {
        Registers register = function.newRegisters(bank, 1);
        if (isWaveWide && bank == Bank.VGPR) {
            function.frame().markWaveWide(register);
        }
        if (register.end() > reads.length) {
            reads = Arrays.copyOf(reads, register.end() + register.end() / 4);
            writtenAt = Arrays.copyOf(writtenAt, reads.length);
        }
        return register;
    }

    /** Gives the blocks their new instructions. */
    void finish() {
        blockStarts[function.blocks().size()] = code.size();
        for (MachineBlock block : function.blocks()) {
            int end = blockStarts[block.index() + 1];
            InstructionList kept = new InstructionList(end - blockStarts[block.index()]);
            for (int position = blockStarts[block.index()]; position < end; position++) {
                if (code.get(position) instanceof MachineInstruction instruction) {
                    kept.add(instruction);
                }
            }
            block.setInstructions(kept);
        }
        function.forgetLiveness();
    }

    private void noteWrites(MachineInstruction instruction, int position) {
        for (int index = 0; index < instruction.resultCount(); index++) {
            if (instruction.operand(index) instanceof Registers result) {
                Arrays.fill(writtenAt, result.unit(), result.end(), position);
            }
        }
    }

    private void countReads(MachineInstruction instruction) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            countRead(instruction.operand(index));
        }
    }

    private void countRead(Operand operand) {
        if (operand instanceof Registers source) {
            for (int unit = source.unit(); unit < source.end(); unit++) {
                reads[unit]++;
            }
        }
    }

    private void release(MachineInstruction instruction) {
        for (int index = instruction.resultCount(); index < instruction.operandCount(); index++) {
            release(instruction.operand(index));
        }
    }

    private void release(Operand operand) {
        if (!(operand instanceof Registers source)) {
            return;
        }
        for (int unit = source.unit(); unit < source.end(); unit++) {
            reads[unit]--;
        }
        MachineInstruction producer =
                source.isVirtual() && reads[source.unit()] == 0 ? code.get(writtenAt[source.unit()]) : null;
        if (producer != null
                && source.dwords() == 1
                && producer.resultCount() == 1
                && producer.operand(0).equals(source)
                && (producer.isCopy() || producer.unit() == Unit.VALU)
                && !producer.isBarrier()) {
            replaceProducer(source, null);
        }
    }
}
