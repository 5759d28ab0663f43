package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.legalize.Expansion;
import dev.wavesmith.optimizer.legalize.Leaf;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the intrinsics that move a value of any type between lanes to each of its dwords. */
final class LaneIntrinsics implements Expansion.OfCalls {
    @Override
    public @Nullable Value expand(Builder b, Instruction call) {
        int dataArguments = dataArguments(call.intrinsic());
        if (dataArguments == 0 || call.type() == Type.I32 || call.type() == Type.FLOAT) {
            return null;
        }
        Value[][] data = new Value[call.argumentCount()][];
        for (int i = 0; i < data.length; i++) {
            data[i] = (dataArguments >> i & 1) != 0 ? dwords(b, call.operand(i)) : new Value[] {call.operand(i)};
        }
        Value[] results = new Value[data[0].length];
        for (int dword = 0; dword < results.length; dword++) {
            Value[] arguments = new Value[data.length];
            for (int i = 0; i < data.length; i++) {
                arguments[i] = data[i][data[i].length == 1 ? 0 : dword];
            }
            results[dword] = b.intrinsic(call.intrinsic(), Type.I32, arguments);
        }
        List<Value> leaves = new ArrayList<>();
        int next = 0;
        for (Leaf leaf : Leaf.of(call.type(), b.dataLayout())) {
            int count = Words.count(b.dataLayout().bits(leaf.type()));
            leaves.add(Words.assemble(b, Arrays.copyOfRange(results, next, next + count), leaf.type()));
            next += count;
        }
        return Leaf.insertAll(b, leaves, call.type());
    }

    /** A bit for each argument that has the type of the result. */
    private static int dataArguments(Intrinsic intrinsic) {
        return switch (intrinsic) {
            case AMDGCN_READFIRSTLANE,
                    AMDGCN_READLANE,
                    AMDGCN_WAVE_SHUFFLE,
                    AMDGCN_MOV_DPP,
                    AMDGCN_MOV_DPP8,
                    AMDGCN_PERMLANE64,
                    AMDGCN_STRICT_WWM,
                    AMDGCN_WWM,
                    AMDGCN_STRICT_WQM,
                    AMDGCN_WQM,
                    AMDGCN_SOFTWQM -> 0b1;
            case AMDGCN_UPDATE_DPP,
                    AMDGCN_PERMLANE16,
                    AMDGCN_PERMLANEX16,
                    AMDGCN_SET_INACTIVE,
                    AMDGCN_SET_INACTIVE_CHAIN_ARG -> 0b11;
            case AMDGCN_WRITELANE -> 0b101;
            default -> 0;
        };
    }

    private static Value[] dwords(Builder b, Value value) {
        List<Value> dwords = new ArrayList<>();
        for (Value leaf : Leaf.extractAll(b, value)) {
            Collections.addAll(dwords, Words.split(b, leaf));
        }
        return dwords.toArray(new Value[0]);
    }
}
