package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Operation;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ImageAccess;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds the instruction for an intrinsic among the rows of the instruction table that list its name. */
final class IntrinsicOpcodes extends Selector {
    private static final int PREFIX_LENGTH = "llvm.".length();

    private final IdentityHashMap<Value, List<GpuOpcode>> byCallee = new IdentityHashMap<>();

    IntrinsicOpcodes(Selection selection) {
        super(selection);
    }

    /** The rows for a call, on any GPU. There is at least one. */
    List<GpuOpcode> listed(Instruction call) {
        List<GpuOpcode> rows = byCallee.get(call.callee());
        if (rows == null) {
            rows = lookUp(call);
            byCallee.put(call.callee(), rows);
        }
        if (rows.isEmpty()) {
            throw selection.cannotSelect(call);
        }
        return rows;
    }

    /** Only the table knows where the name of a family's member ends, and its mangled types begin. */
    private static List<GpuOpcode> lookUp(Instruction call) {
        Intrinsic intrinsic = call.intrinsic();
        if (!intrinsic.isKnown()) {
            return List.of();
        }
        String name = intrinsic.isFamily() ? call.callee().name() : intrinsic.baseName();
        int end = intrinsic.isImage()
                ? name.indexOf("." + ImageAccess.of(call).dimension().keyword())
                : name.length();
        List<GpuOpcode> rows = Operation.implementing(name.substring(PREFIX_LENGTH, end));
        while (rows.isEmpty()
                && !intrinsic.isImage()
                && end > intrinsic.baseName().length()) {
            end = name.lastIndexOf('.', end - 1);
            rows = Operation.implementing(name.substring(PREFIX_LENGTH, end));
        }
        return rows;
    }

    /** The row whose first source is as wide as the first argument: this GPU's, or else another's. */
    GpuOpcode of(Instruction call) {
        GpuOpcode found = null;
        for (GpuOpcode opcode : listed(call)) {
            if (takesFirstArgument(opcode, call) && (found == null || opcode.existsOn(target))) {
                found = opcode;
            }
        }
        if (found == null) {
            throw selection.cannotSelect(call);
        }
        return found;
    }

    private boolean takesFirstArgument(GpuOpcode opcode, Instruction call) {
        int source = opcode.operandIndex(Slot.SRC0);
        Type type = call.argumentCount() == 0 ? Type.VOID : call.operand(0).type();
        boolean isNumber = type.isFloat() || (type.isInteger() && type != Type.I1);
        return source < 0 || !isNumber || opcode.operand(source).type().bits() == type.bits();
    }

    /** Selects an intrinsic that is exactly one instruction, with the arguments as its sources. */
    void select(Instruction call) {
        GpuOpcode opcode = of(call);
        if (opcode.operandCount() != opcode.resultCount() + call.argumentCount()) {
            throw selection.cannotSelect(call);
        }
        MachineInstruction instruction =
                builder.add(prepare(opcode, call.arguments().toArray(new Value[0])));
        if (!call.type().isVoid()) {
            if (instruction.registers(0).dwords() != values.dwordCount(call.type())) {
                throw selection.cannotSelect(call);
            }
            values.define(call, instruction.operand(0));
        }
    }
}
