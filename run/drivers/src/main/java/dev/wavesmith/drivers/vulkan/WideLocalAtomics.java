package dev.wavesmith.drivers.vulkan;

import dev.wavesmith.spirv.format.SpirvInstructionReader;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.HashSet;
import java.util.Set;

/** Finds 64-bit atomics on local memory, which have a feature of their own but share a capability with those on buffers. */
final class WideLocalAtomics {
    private WideLocalAtomics() {}

    static boolean occurIn(byte[] module) {
        // The 64-bit integer types, the types of local pointers to them, and such pointers. Each id is defined once.
        Set<Integer> wide = new HashSet<>();
        SpirvInstructionReader reader = SpirvInstructionReader.of(module);
        while (reader.advance()) {
            Op op = reader.op();
            if (op == Op.TypeInt && reader.operand(1) == Long.SIZE) {
                wide.add(reader.operand(0));
            } else if (op == Op.TypePointer) {
                if (reader.operand(1) == StorageClass.Workgroup.value() && wide.contains(reader.operand(2))) {
                    wide.add(reader.operand(0));
                }
            } else if ((op == Op.Variable || op == Op.AccessChain) && wide.contains(reader.operand(0))) {
                wide.add(reader.operand(1));
            } else if (String.valueOf(op).startsWith("Atomic")
                    && wide.contains(reader.operand(op == Op.AtomicStore ? 0 : 2))) {
                return true;
            }
        }
        return false;
    }
}
