package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;

/** Emits atomic instructions with the capabilities that the type they work on needs. */
public final class SpirvAtomics {

    private SpirvAtomics() {}

    /** An atomic that gives the old contents. The pointer is followed by the scope, semantics and values. */
    public static Id update(SpirvCode code, Op op, Id pointer, Id... operands) {
        SpirvType type = pointer.type().pointee();
        require(code.module().requirements(), op, type);
        Id result = code.value(op, type, SpirvCode.writable(pointer));
        code.append(operands);
        return result;
    }

    public static void store(SpirvCode code, Id pointer, Id scope, Id semantics, Id value) {
        require(code.module().requirements(), Op.AtomicStore, value.type());
        code.effect(Op.AtomicStore, SpirvCode.writable(pointer), scope, semantics, value);
    }

    public static void require(Requirements requirements, Op op, SpirvType type) {
        boolean isOnFloats = op == Op.AtomicFAddEXT || op == Op.AtomicFMinEXT || op == Op.AtomicFMaxEXT;
        boolean onlyMoves = op == Op.AtomicLoad || op == Op.AtomicStore || op == Op.AtomicExchange;
        if (type.holdsFloats() ? !isOnFloats && !onlyMoves : isOnFloats || !type.is(Op.TypeInt)) {
            throw new Unsupported("SPIR-V has no Op" + op.spelling() + " on " + type);
        }
        if (type.isVector()) {
            requirements.require(Capability.AtomicFloat16VectorNV);
        } else if (isOnFloats && type.holdsBfloats()) {
            requirements.require(
                    op == Op.AtomicFAddEXT ? Capability.AtomicBFloat16AddINTEL : Capability.AtomicBFloat16MinMaxINTEL);
        } else if (op == Op.AtomicFAddEXT) {
            requirements.require(Extension.SPV_EXT_shader_atomic_float_add);
            requirements.require(byWidth(
                    type,
                    Capability.AtomicFloat16AddEXT,
                    Capability.AtomicFloat32AddEXT,
                    Capability.AtomicFloat64AddEXT));
        } else if (isOnFloats) {
            requirements.require(byWidth(
                    type,
                    Capability.AtomicFloat16MinMaxEXT,
                    Capability.AtomicFloat32MinMaxEXT,
                    Capability.AtomicFloat64MinMaxEXT));
        } else if (type.bits() == Long.SIZE) {
            requirements.require(Capability.Int64Atomics);
        }
    }

    private static Capability byWidth(SpirvType type, Capability half, Capability single, Capability wide) {
        return type.bits() == Short.SIZE ? half : type.bits() == Float.SIZE ? single : wide;
    }

    /** The memory that an order applies to. An order that names none, as llc writes it, orders nothing in OpenCL. */
    public static int orderedMemory(SpirvCode code) {
        return code.module().environment().followsLlc()
                ? 0
                : MemorySemantics.WorkgroupMemory.value() | MemorySemantics.CrossWorkgroupMemory.value();
    }
}
