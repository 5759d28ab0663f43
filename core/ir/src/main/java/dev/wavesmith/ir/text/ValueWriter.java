package dev.wavesmith.ir.text;

import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.StructType;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes types, constants and the names of values. */
final class ValueWriter {
    private final Dialect dialect;
    private final IdentityHashMap<Type, String> typeTexts = new IdentityHashMap<>();
    private final IdentityHashMap<Value, String> constantTexts = new IdentityHashMap<>();
    private @Nullable Function function;
    private String[] valueNames = {};
    private String[] blockNames = {};

    ValueWriter(IrModule module, Dialect dialect) {
        this.dialect = dialect;
        List<GlobalValue> globals = new ArrayList<>(module.variables());
        globals.addAll(module.aliases());
        globals.addAll(module.functions());
        int unnamed = 0;
        for (GlobalValue global : globals) {
            if (global.name().isEmpty()) {
                constantTexts.put(global, "@" + unnamed++);
            }
        }
    }

    /** Numbers the unnamed values of a function, and gives those that share a name a suffix. */
    void enter(Function function) {
        this.function = function;
        valueNames = new String[function.valueIdBound()];
        blockNames = new String[function.blockIdBound()];
        List<LocalValue> values = new ArrayList<>(function.arguments());
        for (Block block : function.blocks()) {
            values.add(block);
            values.addAll(block.instructions());
        }
        Map<String, LocalValue> owners = new HashMap<>();
        for (LocalValue value : values) {
            owners.putIfAbsent(value.name(), value);
        }
        int unnamed = 0;
        int suffix = 0;
        for (LocalValue value : values) {
            if (value.type().isVoid()) {
                continue;
            }
            String name = value.name();
            while (!name.isEmpty() && owners.computeIfAbsent(name, _ -> value) != value) {
                name = value.name() + ++suffix;
            }
            (value instanceof Block ? blockNames : valueNames)[value.id()] =
                    name.isEmpty() ? "%" + unnamed++ : "%" + Names.quote(name);
        }
    }

    String type(Type type) {
        return typeTexts.computeIfAbsent(type, Type::toString);
    }

    String typed(Value value) {
        return type(value.type()) + " " + value(value);
    }

    String value(Value value) {
        if (value instanceof LocalValue local) {
            boolean gone = (local instanceof Instruction instruction && instruction.isErased())
                    || (local instanceof Block block && block.isErased());
            return gone || local.function() != function
                    ? "<badref>"
                    : (local instanceof Block ? blockNames : valueNames)[local.id()];
        }
        String text = constantTexts.get(value);
        if (text == null) {
            text = constant(value);
            constantTexts.put(value, text);
        }
        return text;
    }

    /** The flags, each after a space. */
    static String flags(int flags) {
        if (flags == 0) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        int rest = (flags & Flags.INBOUNDS) != 0 ? flags & ~Flags.NUSW : flags;
        for (Map.Entry<String, Integer> flag : Keyword.FLAGS) {
            if ((rest & flag.getValue()) == flag.getValue()) {
                text.append(' ').append(flag.getKey());
                rest &= ~flag.getValue();
            }
        }
        return text.toString();
    }

    private String constant(Value value) {
        if (value instanceof ConstantFloat number) {
            return FloatSyntax.print(number);
        }
        if (value instanceof ConstantAggregate aggregate) {
            return aggregate(aggregate);
        }
        if (value instanceof ConstantExpression expression) {
            return expression(expression);
        }
        return value instanceof InlineAsm asm ? assembly(asm) : value.toString();
    }

    private String aggregate(ConstantAggregate aggregate) {
        Constant splat = aggregate.splat();
        if (dialect == Dialect.CURRENT && (splat instanceof ConstantInt || splat instanceof ConstantFloat)) {
            return "splat (" + typed(splat) + ")";
        }
        String elements = list(aggregate.elements());
        if (aggregate.type() instanceof StructType struct) {
            return struct.isPacked() ? "<{ " + elements + " }>" : "{ " + elements + " }";
        }
        return aggregate.type().isVector() ? "<" + elements + ">" : "[" + elements + "]";
    }

    private String expression(ConstantExpression expression) {
        Opcode opcode = expression.opcode();
        return opcode.keyword() + flags(expression.flags())
                + (opcode.isCompare() ? " " + expression.predicate().keyword() : "") + " ("
                + (opcode == Opcode.GETELEMENTPTR ? type(expression.sourceType()) + ", " : "")
                + list(expression.operands())
                + (opcode.isCast() ? " to " + type(expression.type()) : "") + ")";
    }

    private static String assembly(InlineAsm asm) {
        StringBuilder text = new StringBuilder("asm ");
        for (InlineAsm.Option option : InlineAsm.Option.values()) {
            if (asm.has(option)) {
                text.append(option.name().toLowerCase(Locale.ROOT)).append(' ');
            }
        }
        return text + Names.stringLiteral(asm.text()) + ", " + Names.stringLiteral(asm.constraints());
    }

    /** The values with their types, and commas between them. */
    String list(List<? extends Value> values) {
        StringJoiner text = new StringJoiner(", ");
        for (Value value : values) {
            text.add(typed(value));
        }
        return text.toString();
    }
}
