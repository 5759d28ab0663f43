package dev.wavesmith.spirv.prepare;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.ExpandConstantExpressions;
import dev.wavesmith.spirv.mapping.Legality;

/**
 * Turns a function's constant expressions into instructions, unless each is one plain step from a variable. Those
 * stay constants, and become {@code OpSpecConstantOp}.
 */
public final class ExpandAddresses implements FunctionPass {
    @Override
    public void run(Function function) {
        if (!function.mayHaveAddressConstants()) {
            return;
        }
        for (Block block : function.blocks()) {
            for (Instruction instruction : block) {
                for (int index = 0; index < instruction.operandCount(); index++) {
                    if (instruction.operand(index) instanceof ConstantExpression expression && !isPlain(expression)) {
                        new ExpandConstantExpressions().run(function);
                        return;
                    }
                }
            }
        }
    }

    private static boolean isPlain(ConstantExpression expression) {
        return expression.operand(0) instanceof GlobalVariable variable
                && !variable.isDeclaration()
                && Legality.CORE.isLegal(expression.type())
                && switch (expression.opcode()) {
                    case ADDRSPACECAST -> true;
                    case GETELEMENTPTR ->
                        expression.sourceType() == variable.valueType() && Legality.keepsLayout(variable.valueType());
                    default -> false;
                };
    }
}
