package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.IMAGE_BVH64_INTERSECT_RAY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.IMAGE_BVH_INTERSECT_RAY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_MOV_B32;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Fields;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.MemoryOffsets;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Selects the intersection of a ray with a node of a bounding volume hierarchy, and the stack of nodes in LDS. */
final class RayTracing extends Selector {
    private static final int AXES = 3;
    private static final int ALL_CHANNELS = 0xf;

    RayTracing(Selection selection) {
        super(selection);
    }

    /** The arguments are the node, the extent, the origin, the direction, its inverse, and the descriptor. */
    void intersect(Instruction call) {
        GpuOpcode opcode = isWide(call.operand(0)) ? IMAGE_BVH64_INTERSECT_RAY : IMAGE_BVH_INTERSECT_RAY;
        boolean hasHalves = values.bits(call.operand(3).type().scalar()) == Short.SIZE;
        List<Operand[]> parts = new ArrayList<>();
        parts.add(values.dwords(call.operand(0)));
        parts.add(values.dwords(call.operand(1)));
        parts.add(vector(call.operand(2)));
        if (hasHalves) {
            parts.add(packedDirections(call.operand(3), call.operand(4)));
        } else {
            parts.add(vector(call.operand(3)));
            parts.add(vector(call.operand(4)));
        }
        List<Registers> addresses = new ArrayList<>();
        if (target.has(Feature.PARTIAL_NSA)) {
            parts.forEach(part -> addresses.add(values.in(Bank.VGPR, part)));
        } else {
            Operand[] dwords = parts.stream().flatMap(Arrays::stream).toArray(Operand[]::new);
            if (dwords.length <= target.capacities().nsaLimit()) {
                Arrays.stream(dwords).forEach(dword -> addresses.add(values.in(Bank.VGPR, dword)));
            } else {
                addresses.add(values.in(Bank.VGPR, dwords));
            }
        }
        values.define(
                call,
                trace(opcode, call, addresses).set(Field.A16, hasHalves ? 1 : 0).operand(0));
    }

    /**
     * The arguments are the node, the extent, a mask of instances, the origin, the direction, the offsets of the nodes, and the
     * descriptor. An instance's node moves the ray into its own space, in the registers that it came in.
     */
    void intersectSeveral(Instruction call, GpuOpcode opcode) {
        Operand mask = selection.dwords().field(values.low(call.operand(2)), 0, Byte.SIZE, false);
        Registers origin = ownCopy(vector(call.operand(3)));
        Registers direction = ownCopy(vector(call.operand(4)));
        List<Registers> addresses = List.of(
                values.in(Bank.VGPR, call.operand(0)),
                values.in(Bank.VGPR, values.low(call.operand(1)), mask),
                origin,
                direction,
                values.in(Bank.VGPR, call.operand(5)));
        builder.keepOrder();
        Registers hits = trace(opcode, call, addresses).registers(0);
        awaitRewriting(hits, origin, direction);
        values.defineParts(call, hits, origin, direction);
    }

    /** The arguments are the stack's address, the last node, the new ones, and the offset. It moves the address. */
    void pushAndPop(Instruction call, GpuOpcode opcode) {
        Registers address = ownCopy(values.dwords(call.operand(0)));
        MachineInstruction access = builder.prepare(
                        opcode, address, values.in(Bank.VGPR, call.operand(1)), values.in(Bank.VGPR, call.operand(2)))
                .set(Field.OFFSET, immediate(call, 3) & MemoryOffsets.max(opcode, target));
        builder.keepOrder();
        builder.add(access.setMemory(AccessedMemory.in(AmdgpuSpace.LDS, AccessedMemory.Kind.ORDERED)));
        awaitRewriting(access.registers(0), address);
        values.defineParts(call, access.operand(0), address);
    }

    private MachineInstruction trace(GpuOpcode opcode, Instruction call, List<Registers> addresses) {
        int dwords = OperandWidths.dwords(opcode, opcode.operand(0), Fields.NONE, true, target);
        Registers descriptor = values.in(Bank.SGPR, call.operand(call.argumentCount() - 1));
        MachineInstruction trace = new MachineInstruction(
                opcode, builder.newRegisters(Bank.VGPR, dwords), addresses.getFirst(), descriptor);
        addresses.subList(1, addresses.size()).forEach(trace::alsoReading);
        trace.set(Field.DMASK, ALL_CHANNELS)
                .set(Field.R128, 1)
                .set(Field.UNORM, target.has(Feature.SEPARATE_SAMPLE_FORMAT) ? 0 : 1);
        return builder.add(trace.setMemory(AccessedMemory.in(AmdgpuSpace.GLOBAL, AccessedMemory.Kind.PLAIN)));
    }

    /** The table lists those registers as sources. So a read of the result waits for them, and a barrier then writes them. */
    private void awaitRewriting(Registers result, Registers... rewritten) {
        List<Operand> operands = new ArrayList<>(List.of(rewritten));
        operands.addAll(List.of(rewritten));
        operands.add(builder.compute(V_MOV_B32, result.dword(0)));
        builder.append(new MachineInstruction(GpuOpcode.BARRIER, rewritten.length, operands.toArray(new Operand[0])));
    }

    private Registers ownCopy(Operand[] dwords) {
        Registers copy = builder.newRegisters(Bank.VGPR, dwords.length);
        values.copy(copy, dwords);
        return copy;
    }

    private Operand[] vector(Value value) {
        return Arrays.copyOf(values.dwords(value), AXES);
    }

    /** From gfx11 on each axis has a dword for both; before, the six halves follow each other. */
    private Operand[] packedDirections(Value direction, Value inverse) {
        Operand[] halves = new Operand[2 * AXES];
        boolean interleaves = target.has(Feature.PARTIAL_NSA);
        for (int axis = 0; axis < AXES; axis++) {
            halves[interleaves ? 2 * axis : axis] = half(direction, axis);
            halves[interleaves ? 2 * axis + 1 : AXES + axis] = half(inverse, axis);
        }
        Operand[] dwords = new Operand[AXES];
        Arrays.setAll(dwords, dword -> selection.dwords().pack(halves[2 * dword], halves[2 * dword + 1]));
        return dwords;
    }

    private Operand half(Value vector, int lane) {
        Operand dword = Values.defined(values.dwords(vector)[lane / 2]);
        return selection.dwords().shift(Opcode.LSHR, dword, Bits.of(lane % 2 * Short.SIZE));
    }
}
