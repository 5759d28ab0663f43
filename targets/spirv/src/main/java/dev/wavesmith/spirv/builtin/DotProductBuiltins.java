package dev.wavesmith.spirv.builtin;

import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Enumerants.PackedVectorFormat;
import dev.wavesmith.spirv.grammar.Op;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The dot products of integers, in vectors or packed into words. */
final class DotProductBuiltins {
    private static final String PACKED = "_4x8packed_";

    private DotProductBuiltins() {}

    /** A function of OpenCL C. Its name, or else its parameters, tell which factors are signed. */
    static @Nullable Id lower(BuiltinCall call) {
        String name = call.signature().name();
        int signs = name.indexOf(PACKED) + PACKED.length();
        boolean isPacked = name.contains(PACKED);
        boolean isLeftSigned =
                isPacked ? name.charAt(signs) == 's' : !call.signature().isUnsigned(0);
        boolean isRightSigned =
                isPacked ? name.charAt(signs + 1) == 's' : !call.signature().isUnsigned(1);
        boolean accumulates = call.count() == 3;
        call.expect(accumulates || call.count() == 2);
        Op op;
        if (isLeftSigned != isRightSigned) {
            op = accumulates ? Op.SUDotAccSat : Op.SUDot;
        } else if (isLeftSigned) {
            op = accumulates ? Op.SDotAccSat : Op.SDot;
        } else {
            op = accumulates ? Op.UDotAccSat : Op.UDot;
        }
        Id[] operands = call.argumentsFrom(0);
        if (isRightSigned && !isLeftSigned) {
            Collections.swap(Arrays.asList(operands), 0, 1);
        }
        Id result = call.emit(op, operands);
        if (!operands[0].type().isVector()) {
            call.code().last().word(PackedVectorFormat.PackedVectorFormat4x8Bit.value());
        }
        requireInputs(call);
        return result;
    }

    static void requireInputs(BuiltinCall call) {
        SpirvType type = call.argument(0).type();
        call.expect(type.holdsIntegers()
                && type == call.argument(1).type()
                && (type.isVector() || type.bits() == Integer.SIZE));
        if (!type.isVector()) {
            call.requirements().require(Capability.DotProductInput4x8BitPacked);
        } else {
            boolean isFourBytes = type.lanes() == 4 && type.bits() == Byte.SIZE;
            call.requirements().require(isFourBytes ? Capability.DotProductInput4x8Bit : Capability.DotProductInputAll);
        }
    }
}
