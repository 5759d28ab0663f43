package dev.wavesmith.codegen.portable;

import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantString;
import dev.wavesmith.ir.ConstantZero;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.optimizer.analysis.Address;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call of OpenCL's {@code printf} says at compile time. Each runtime has its own records for the rest. */
public final class PrintfCalls {
    private static final Pattern CONVERSION = Pattern.compile("%[^a-gA-GiopsuxX%]*(.)");

    private PrintfCalls() {}

    public static boolean isPrintf(Function function) {
        return function.isDeclaration()
                && (function.name().equals("printf") || function.name().startsWith("_Z6printf"));
    }

    public static String format(Instruction call) {
        if (call.argumentCount() == 0 || !(text(call.operand(0), call.module()) instanceof String format)) {
            throw call.error("the format of printf must be a constant string");
        }
        return format;
    }

    /** The last letter of each conversion that takes an argument. */
    public static Stream<String> conversions(String format) {
        return CONVERSION.matcher(format).results().map(found -> found.group(1)).filter(letter -> !letter.equals("%"));
    }

    /** The text up to the first zero, if the pointer leads into a constant array of bytes. */
    public static @Nullable String text(Value pointer, IrModule module) {
        Value link = pointer;
        while (link instanceof Instruction cast
                ? cast.is(Opcode.ADDRSPACECAST)
                : link instanceof ConstantExpression expression && expression.opcode() == Opcode.ADDRSPACECAST) {
            link = link instanceof Instruction cast ? cast.operand(0) : ((ConstantExpression) link).operand(0);
        }
        Address address = Address.of(link, module.dataLayout());
        if (!(address.base() instanceof GlobalVariable variable && variable.isConstant())) {
            return null;
        }
        if (variable.initializer() instanceof ConstantString string
                && address.offset() >= 0
                && address.offset() < string.text().length()) {
            return string.text().substring((int) address.offset()).split("\0", -1)[0];
        }
        return variable.initializer() instanceof ConstantZero ? "" : null;
    }
}
