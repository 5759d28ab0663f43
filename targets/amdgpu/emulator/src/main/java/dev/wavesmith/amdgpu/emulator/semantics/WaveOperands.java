package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.AddressRegisters;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import dev.wavesmith.run.arithmetic.FloatFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An instruction's operands, ready to be read and written. Sources are counted in the order of assembly.
 *
 * @param part which half of a packed operation this is
 */
record WaveOperands(GpuInstruction instruction, Target target, Part part, Set<Field> consulted) {
    /** The bit of {@link Field#OP_SEL} for the result. */
    static final int RESULT_BIT = 3;

    enum Part {
        WHOLE,
        LOW,
        HIGH
    }

    WaveOperands(GpuInstruction instruction, Target target) {
        this(instruction, target, Part.WHOLE, ConcurrentHashMap.newKeySet());
    }

    /** The operands of an instruction that carries out a part of this one. */
    WaveOperands of(GpuInstruction piece, Part half) {
        return new WaveOperands(piece, target, half, consulted);
    }

    WaveOperands of(GpuInstruction piece) {
        return of(piece, Part.WHOLE);
    }

    GpuOpcode opcode() {
        return instruction.opcode();
    }

    int get(Field field) {
        if (!consulted.contains(field)) {
            consulted.add(field);
        }
        return instruction.get(field);
    }

    boolean bit(Field field, int number) {
        return number >= 0 && (get(field) >> number & 1) != 0;
    }

    /** Whether it is the same operation on both halves of its operands. */
    boolean isPacked() {
        return opcode().name().startsWith("V_PK_");
    }

    int sourceCount() {
        return instruction.operands().size() - opcode().resultCount();
    }

    OperandSpec sourceSpec(int position) {
        return opcode().operand(opcode().resultCount() + position);
    }

    GpuOperand sourceOperand(int position) {
        return instruction.operand(opcode().resultCount() + position);
    }

    /** The bits in an operand of this type, as this operation sees it. */
    int width(ValueType type) {
        return type == ValueType.LANE_MASK ? target.waveSize() : part == Part.WHOLE ? type.bits() : Short.SIZE;
    }

    static FloatFormat format(int width) {
        return width == Short.SIZE ? FloatFormat.HALF : width == Integer.SIZE ? FloatFormat.SINGLE : FloatFormat.DOUBLE;
    }

    /** A scalar source, or zero past the last one. */
    ScalarSource scalar(int position) {
        if (position >= sourceCount()) {
            return new ScalarSource(Off.OFF, Integer.SIZE);
        }
        return new ScalarSource(
                sourceOperand(position), width(sourceSpec(position).type()));
    }

    /** A scalar address or offset; zero where the instruction leaves it out. */
    ScalarSource scalar(Slot slot) {
        GpuOperand operand = instruction.operand(slot);
        return new ScalarSource(
                operand, operand instanceof Register pair && pair.dwords() > 1 ? Long.SIZE : Integer.SIZE);
    }

    ScalarResult scalarResult(int index) {
        return new ScalarResult(
                (Register) instruction.operand(index),
                width(opcode().operand(index).type()));
    }

    /** A vector source, or zero past the last one. */
    VectorSource source(int position) {
        return position < sourceCount() ? VectorSource.of(this, position) : VectorSource.absent(position);
    }

    VectorResult result() {
        return VectorResult.of(this);
    }

    /** The first register of an operand, as a {@link Wave} numbers it; -1 where the instruction leaves it out. */
    int register(Slot slot) {
        if (instruction.operand(slot) instanceof Register register) {
            return register.isVector() ? WaveRegisters.vectorIndex(register) : WaveRegisters.scalarIndex(register);
        }
        return -1;
    }

    /** The value of a source that is a constant. */
    int constant(int position) {
        return (int) ((Immediate) sourceOperand(position)).bits();
    }

    /** All the VGPRs of an operand; none if there is no such operand. */
    int[] vgprs(Slot slot) {
        return AddressRegisters.of(instruction.operand(slot));
    }
}
