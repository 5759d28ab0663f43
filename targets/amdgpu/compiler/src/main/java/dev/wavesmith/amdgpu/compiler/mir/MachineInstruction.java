package dev.wavesmith.amdgpu.compiler.mir;

import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.MachineModel;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.Instruction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A GPU instruction or a pseudo-instruction.
 *
 * <p>The operands are those that the instruction table lists, results first, and then any further registers that it
 * reads: M0 or VCC where the table has them as implicit, the second and later addresses of an image instruction that
 * are not in one tuple, the arguments of a call, the results of a return. SCC, EXEC and MODE are flags of the opcode.
 */
public final class MachineInstruction {
    private GpuOpcode opcode;

    // The opcode's, which every pass asks for.
    private long flags;
    private Unit unit;

    private Operand[] operands;
    private int resultCount;
    private Fields fields = Fields.NONE;
    private LaneMode laneMode = LaneMode.ANY;
    private @Nullable Encoding encoding;
    private @Nullable AccessedMemory memory;
    private @Nullable Instruction origin;
    private @Nullable MachineInstruction second;

    public MachineInstruction(GpuOpcode opcode, Operand... operands) {
        this(opcode, opcode.resultCount(), operands);
    }

    /** A pseudo-instruction that has as many results as it needs. */
    public MachineInstruction(GpuOpcode opcode, int resultCount, Operand[] operands) {
        this.opcode = opcode;
        this.flags = opcode.flags();
        this.unit = opcode.unit();
        this.resultCount = resultCount;
        this.operands = operands;
    }

    public GpuOpcode opcode() {
        return opcode;
    }

    public Unit unit() {
        return unit;
    }

    public boolean is(Flag flag) {
        return (flags & flag.bit()) != 0;
    }

    public boolean isCopy() {
        return opcode == GpuOpcode.COPY;
    }

    /** Turns this into another operation, keeping its fields and origin. */
    public void become(GpuOpcode other, Operand... newOperands) {
        setOpcode(other);
        operands = newOperands;
        resultCount = other.resultCount();
    }

    /** Takes over all of another instruction but its origin. */
    public void become(MachineInstruction other) {
        become(other.opcode, other.operands);
        fields = other.fields;
        encoding = other.encoding;
        memory = other.memory;
    }

    /** Changes to an opcode that has the same operands. */
    public void setOpcode(GpuOpcode other) {
        opcode = other;
        flags = other.flags();
        unit = other.unit();
    }

    public int operandCount() {
        return operands.length;
    }

    /** How many of the operands, from the first, are written. */
    public int resultCount() {
        return resultCount;
    }

    public Operand operand(int index) {
        return operands[index];
    }

    /** The operand in {@code slot}, or {@link Absent#OFF} if the opcode has none. */
    public Operand operand(Slot slot) {
        int index = opcode.operandIndex(slot);
        return index < 0 ? Absent.OFF : operands[index];
    }

    /** An operand that is known to be a register. */
    public Registers registers(int index) {
        return (Registers) operands[index];
    }

    public void setOperand(int index, Operand operand) {
        operands[index] = operand;
    }

    /** Adds a register that is read beside the table's operands. */
    public MachineInstruction alsoReading(Registers registers) {
        Operand[] more = new Operand[operands.length + 1];
        System.arraycopy(operands, 0, more, 0, operands.length);
        more[operands.length] = registers;
        operands = more;
        return this;
    }

    public boolean reads(Registers registers) {
        return touches(registers, resultCount, operands.length);
    }

    public boolean writes(Registers registers) {
        return touches(registers, 0, resultCount);
    }

    private boolean touches(Registers registers, int from, int to) {
        for (int index = from; index < to; index++) {
            if (operands[index] instanceof Registers other && other.overlaps(registers)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it changes which lanes are active, by an operand or implicitly. */
    public boolean writesExec() {
        return is(Flag.WRITES_EXEC)
                || (resultCount > 0 && operands[0] instanceof Registers result && (result.unit() & ~1) == Units.EXEC);
    }

    /** Whether nothing may move past it: it branches, calls, changes EXEC, or does what its operands do not show. */
    public boolean isBarrier() {
        return is(Flag.SIDE_EFFECTS) || is(Flag.TERMINATOR) || writesExec();
    }

    /** The slots for which it keeps its {@linkplain MachineModel#pipe pipe} busy. */
    public int pipeSlots(MachineModel model) {
        return switch (MachineModel.pipe(opcode)) {
            case NONE -> 1;
            case MATRIX -> model.matrixSlots(opcode, fields);
            case LDS, VECTOR_MEMORY -> model.memorySlots(dwords(Slot.DST) + dwords(Slot.DATA) + dwords(Slot.DATA1));
        };
    }

    private int dwords(Slot slot) {
        return operand(slot) instanceof Registers data ? data.dwords() : 0;
    }

    /** The block that this branch goes to, or null. */
    public @Nullable MachineBlock branchTarget() {
        return operands.length > 0 && operands[0] instanceof MachineBlock target ? target : null;
    }

    public Fields fields() {
        return fields;
    }

    public int get(Field field) {
        return fields.get(field);
    }

    public MachineInstruction set(Field field, int value) {
        fields = fields.with(field, value);
        return this;
    }

    public MachineInstruction setFields(Fields all) {
        fields = all;
        return this;
    }

    /** The encoding that was chosen, or else the most general one. */
    public Encoding encoding(Target target) {
        return encoding != null ? encoding : opcode.generalEncoding(target);
    }

    public MachineInstruction setEncoding(Encoding chosen) {
        encoding = chosen;
        return this;
    }

    /** The encoding, if one was chosen. */
    public @Nullable Encoding chosenEncoding() {
        return encoding;
    }

    public LaneMode laneMode() {
        return laneMode;
    }

    public MachineInstruction setLaneMode(LaneMode mode) {
        laneMode = mode;
        return this;
    }

    /** What it does to memory; null if nothing is known. */
    public @Nullable AccessedMemory memory() {
        return memory;
    }

    public MachineInstruction setMemory(@Nullable AccessedMemory access) {
        memory = access;
        return this;
    }

    /** The IR instruction that this was made for, which has its source position; null for the compiler's own code. */
    public @Nullable Instruction origin() {
        return origin;
    }

    public MachineInstruction setOrigin(@Nullable Instruction instruction) {
        origin = instruction;
        return this;
    }

    /** The other half of a VOPD pair, which is in no block's list. */
    public @Nullable MachineInstruction second() {
        return second;
    }

    public void pairWith(MachineInstruction other) {
        second = other;
        encoding = Encoding.DUAL;
        other.encoding = Encoding.DUAL;
    }

    /** Where the separate addresses of an image instruction end. One that reports a status then reads its own result. */
    public int addressEnd() {
        return operands.length - (get(Field.TFE) | get(Field.LWE));
    }

    /** This instruction for the encoder and the printer. Its registers must be physical. */
    public GpuInstruction toGpu(Target target, Function<MachineBlock, GpuOperand> labels) {
        GpuOperand[] converted = new GpuOperand[opcode.operandCount()];
        for (int index = 0; index < converted.length; index++) {
            converted[index] = convert(operands[index], labels);
        }
        if (unit() == Unit.IMAGE && addressEnd() > converted.length) {
            int first = opcode.operandIndex(Slot.ADDRESS);
            List<Register> addresses = new ArrayList<>();
            addresses.add(registers(first).physical());
            for (int index = converted.length; index < addressEnd(); index++) {
                addresses.add(registers(index).physical());
            }
            converted[first] = new RegisterList(addresses);
        }
        GpuInstruction other = second == null ? null : second.toGpu(target, labels);
        return new GpuInstruction(opcode, encoding(target), Arrays.asList(converted), fields, other);
    }

    private static GpuOperand convert(Operand operand, Function<MachineBlock, GpuOperand> labels) {
        if (operand instanceof Registers registers) {
            return registers.physical();
        }
        if (operand instanceof Bits bits) {
            return Immediate.of(bits.value());
        }
        if (operand instanceof SymbolOperand symbol) {
            return symbol.reference();
        }
        return operand instanceof MachineBlock block ? labels.apply(block) : Off.OFF;
    }
}
