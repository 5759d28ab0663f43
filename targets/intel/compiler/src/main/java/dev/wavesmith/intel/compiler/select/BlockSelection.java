package dev.wavesmith.intel.compiler.select;

import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.MemoryOperation;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Instruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Blocks: memory in which the elements of all channels lie side by side, so that one address does for a whole thread. */
final class BlockSelection {
    private final RegionBuilder b;
    private final ValueRegions values;
    private final AccessSelection accesses;

    /** For a dword that was loaded as less, the elements as they came. */
    private final Map<XeOperand, XeOperand> narrow = new HashMap<>();

    BlockSelection(RegionBuilder b, ValueRegions values, AccessSelection accesses) {
        this.b = b;
        this.values = values;
        this.accesses = accesses;
    }

    private static DataType elementOf(Instruction call) {
        return DataType.integer((int) ((ConstantInt) call.operand(1)).signedValue(), false);
    }

    void load(Instruction call) {
        DataType type = elementOf(call);
        XeOperand[] parts = new XeOperand[call.type().lanes()];
        int pitch = b.channels * type.bytes();
        XeOperand block = b.payload(parts.length * pitch, type, false);
        accesses.block(MemoryOperation.LOAD, call.operand(0), block, parts.length * pitch);
        for (int index = 0; index < parts.length; index++) {
            XeOperand elements = block.plus(index * pitch);
            parts[index] = type == DataType.UD ? elements : b.compute(XeOpcode.MOV, DataType.D, elements);
            narrow.put(parts[index], elements);
        }
        values.define(call, parts);
    }

    void store(Instruction call) {
        DataType type = elementOf(call);
        List<XeOperand> parts = List.of(values.parts(call.operand(2)));
        XeOperand block = type == DataType.UD ? b.gather(parts, false, XeOperand.NULL) : packWords(parts);
        accesses.block(MemoryOperation.STORE, call.operand(0), block, parts.size() * b.channels * type.bytes());
    }

    /** The low words of some dwords, without gaps. They may have been loaded so. */
    XeOperand packWords(List<XeOperand> dwords) {
        int pitch = b.channels * Short.BYTES;
        if (narrow.get(dwords.getFirst()) instanceof XeOperand first
                && first.type() == DataType.UW
                && first.offset() % XeGpu.REGISTER_BYTES == 0
                && IntStream.range(0, dwords.size())
                        .allMatch(index -> first.plus(index * pitch).equals(narrow.get(dwords.get(index))))) {
            return first;
        }
        XeOperand words = b.payload(dwords.size() * pitch, DataType.UW, false);
        for (int index = 0; index < dwords.size(); index++) {
            XeOperand dword = dwords.get(index);
            b.emit(
                    XeOpcode.MOV,
                    words.plus(index * pitch),
                    (dword.isScalar() ? dword : b.spread(dword)).as(DataType.UW));
        }
        return words;
    }
}
