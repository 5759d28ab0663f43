package dev.wavesmith.intel.compiler.select;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.VirtualRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Type;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Calls. A kernel gets its own copy of each function that it reaches, and all share one allocation of registers, so a call
 * saves nothing. Arguments, results and the return address pass through a few registers that are kept for that.
 */
final class Subroutines {
    private final KernelCode code;
    private final Map<Function, KernelBlock> entries = new LinkedHashMap<>();
    private final VirtualRegister area;

    Subroutines(KernelCode code, List<Function> functions) {
        this.code = code;
        functions.forEach(function -> entries.put(function, new KernelBlock(null)));
        area = code.newRegister(XeGpu.REGISTER_BYTES, true);
        area.setPinned(true);
        area.setPermanent(true);
    }

    KernelBlock entryOf(Function function) {
        return requireNonNull(entries.get(function));
    }

    /** The first register has the return address. */
    private XeOperand[] slots(List<Type> leaves, ValueRegions values) {
        XeOperand[] slots = new XeOperand[leaves.size()];
        int offset = XeGpu.REGISTER_BYTES;
        for (int index = 0; index < slots.length; index++) {
            slots[index] = area.region(offset, values.storage(leaves.get(index)), 1);
            offset += slots[index].distance(code.channels());
        }
        area.setBytes(Math.max(area.bytes(), offset));
        return slots;
    }

    private static List<Type> parameterLeaves(Function function) {
        return function.arguments().stream()
                .flatMap(argument -> ValueRegions.leaves(argument.type()).stream())
                .toList();
    }

    void call(Instruction call, Function callee, List<XeOperand> arguments, RegionBuilder b, ValueRegions values) {
        XeOperand[] slots = slots(parameterLeaves(callee), values);
        for (int index = 0; index < slots.length; index++) {
            b.emit(XeOpcode.MOV, slots[index], arguments.get(index));
        }
        KernelInstruction jump = new KernelInstruction(XeOpcode.CALL, code.channels(), area.region(0, DataType.UD, 1));
        b.add(jump).with(KernelInstruction.Effect.ORDERS).setJumpBlock(entryOf(callee));
        values.define(
                call,
                Arrays.stream(slots(ValueRegions.leaves(call.type()), values))
                        .map(b::copy)
                        .toArray(XeOperand[]::new));
    }

    /** Takes a function's arguments, and returns where its return address now is. */
    XeOperand receive(Function function, RegionBuilder b, ValueRegions values) {
        Iterator<XeOperand> slots =
                List.of(slots(parameterLeaves(function), values)).iterator();
        for (Argument argument : function.arguments()) {
            values.define(
                    argument,
                    ValueRegions.leaves(argument.type()).stream()
                            .map(_ -> b.copy(slots.next()))
                            .toArray(XeOperand[]::new));
        }
        return b.copy(area.region(0, DataType.Q, 0));
    }

    void leave(Type type, XeOperand[] results, XeOperand returnAddress, RegionBuilder b, ValueRegions values) {
        XeOperand[] slots = slots(ValueRegions.leaves(type), values);
        for (int index = 0; index < slots.length; index++) {
            b.emit(XeOpcode.MOV, slots[index], results[index]);
        }
        b.add(new KernelInstruction(XeOpcode.RET, code.channels(), XeOperand.NULL, returnAddress.as(DataType.UD)))
                .with(KernelInstruction.Effect.ORDERS);
    }
}
