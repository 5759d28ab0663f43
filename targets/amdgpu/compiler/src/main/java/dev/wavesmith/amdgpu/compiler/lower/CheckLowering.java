package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.FunctionPass;
import org.jspecify.annotations.Nullable;

/**
 * Checks what {@code docs/lowering.md} says holds afterwards, so that a pass which breaks it is found before selection meets
 * the result. Changes nothing. Whether the GPU has an instruction for an intrinsic is for selection to say.
 */
public record CheckLowering(Target target) implements FunctionPass {
    private static final int WIDEST_ACCESS_BYTES = 64;

    @Override
    public void run(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                if (fault(instruction) instanceof String what) {
                    throw instruction.error("lowering has left " + what + " in '" + function.name() + "'");
                }
            }
        }
    }

    private @Nullable String fault(Instruction instruction) {
        for (Value operand : instruction.operands()) {
            if (operand instanceof ConstantExpression expression && expression.opcode() != Opcode.INTTOPTR) {
                return "a constant expression";
            } else if (operand instanceof GlobalVariable variable && variable.addressSpace() == AmdgpuSpace.LDS) {
                return "an LDS variable";
            }
        }
        Opcode opcode = instruction.opcode();
        return switch (opcode) {
            case UDIV, SDIV, UREM, SREM, FREM, SWITCH -> "'" + opcode.keyword() + "'";
            case LOAD, STORE -> faultOfAccess(instruction);
            case CALL ->
                isTransfer(instruction) ? "a call of '" + instruction.callee().name() + "'" : null;
            case ICMP, FCMP -> faultOfType(instruction, instruction.operand(0).type());
            case SELECT -> instruction.operand(0).type().isVector() ? "a select by lanes" : null;
            case EXTRACTELEMENT, INSERTELEMENT ->
                instruction.operands().getLast() instanceof Constant ? null : "a variable index";
            default -> opcode.isBinary() ? faultOfType(instruction, instruction.type()) : null;
        };
    }

    private static boolean isTransfer(Instruction call) {
        return call.is(Intrinsic.MEMCPY) || call.is(Intrinsic.MEMMOVE) || call.is(Intrinsic.MEMSET);
    }

    private static @Nullable String faultOfAccess(Instruction access) {
        long bytes = access.module().dataLayout().storeSize(access.accessType());
        if (AmdgpuSpace.isBuffer(access.pointer().type().addressSpace())) {
            return "an access through a buffer pointer";
        }
        boolean isLegal = bytes <= Short.BYTES || (bytes % Integer.BYTES == 0 && bytes <= WIDEST_ACCESS_BYTES);
        return isLegal ? null : "an access of " + bytes + " bytes";
    }

    private @Nullable String faultOfType(Instruction instruction, Type type) {
        boolean isLegal;
        if (type.isVector()) {
            isLegal = PackedOpcodes.of(instruction, target) != null;
        } else if (type == Type.I1) {
            isLegal = instruction.is(Opcode.AND) || instruction.is(Opcode.OR) || instruction.is(Opcode.XOR);
        } else {
            isLegal = !type.isInteger() || type == Type.I32 || type == Type.I64;
        }
        return isLegal ? null : "'" + instruction.opcode().keyword() + "' on " + type;
    }
}
