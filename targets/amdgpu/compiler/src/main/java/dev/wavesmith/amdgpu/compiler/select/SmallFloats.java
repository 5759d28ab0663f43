package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_BFI_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.OperandRules;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Operation;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Selects the conversions to and from floats of 8, 6 and 4 bits, and those that round stochastically. The intrinsics
 * are named like their instructions. Where one picks a part of a dword, the instruction works on the lowest part, and
 * shifts move it there and back: each generation has another way to name a part.
 */
final class SmallFloats extends Selector {
    SmallFloats(Selection selection) {
        super(selection);
    }

    Operand select(Instruction call) {
        List<String> words =
                List.of(call.callee().name().toUpperCase(Locale.ROOT).split("\\.", -1));
        GpuOpcode opcode = Operation.named("V_" + String.join("_", words.subList(2, words.size())));
        if (opcode == null) {
            throw selection.cannotSelect(call);
        }
        int lanes = words.contains("PK") ? 2 : 1;
        boolean isBlock = words.contains("PK32") || words.contains("2XPK16");
        int resultBits = lanes * bitsOf(words.get(words.size() - 2));
        int sourceBits = lanes * bitsOf(words.getLast());
        boolean picksResult = !isBlock && resultBits < Integer.SIZE;
        boolean picksSource = !isBlock && bitsOf(words.getLast()) <= Byte.SIZE;

        List<Operand> sources =
                new ArrayList<>(call.arguments().stream().map(values::get).toList());
        int resultPart = picksResult ? takePart(call, sources, resultBits) : 0;
        int sourcePart = picksSource ? takePart(call, sources, sourceBits) : 0;
        // The conversions that came first take the old value last, and hand it to the instruction too.
        Operand old = !picksResult ? OFF : opcode.tiedOperand() >= 0 ? sources.getLast() : sources.removeFirst();
        if (sources.size() != opcode.operands().size() - 1) {
            throw selection.cannotSelect(call);
        }
        sources.set(0, picksSource ? shift(Opcode.LSHR, sources.getFirst(), sourcePart) : sources.getFirst());
        // The guides allow only VGPRs here, and an inline constant would be read in the wrong format.
        for (int index = 0; index < sources.size() - (words.contains("SCALEF32") ? 1 : 0); index++) {
            if (!OperandRules.isVgpr(sources.get(index))) {
                sources.set(
                        index,
                        builder.in(
                                Bank.VGPR,
                                sources.get(index),
                                opcode.operand(index + 1).dwords(target)));
            }
        }
        MachineInstruction conversion = builder.prepare(opcode, sources.toArray(new Operand[0]));
        Registers result = builder.add(conversion).registers(0);
        if (!picksResult) {
            return result;
        }
        Bits mask = Bits.of(((1 << resultBits) - 1) << resultPart);
        return builder.compute(V_BFI_B32, mask, shift(Opcode.SHL, result, resultPart), old);
    }

    /** The width that ends the name of a format, such as {@code BF8}. */
    private static int bitsOf(String format) {
        return Integer.parseInt(format.replaceAll("[A-Z]", ""));
    }

    /** Removes the last argument, which numbers a part, and returns the part's first bit. */
    private int takePart(Instruction call, List<Operand> arguments, int partBits) {
        arguments.removeLast();
        return immediate(call, arguments.size()) * partBits % Integer.SIZE;
    }

    private Operand shift(Opcode direction, Operand value, int bits) {
        return selection.dwords().shift(direction, value, Bits.of(bits));
    }
}
