package dev.wavesmith.ir.text;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.base.input.Spelling;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.LocalValue;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in the function being read. A value that is used before its definition has a stand-in until then. */
final class LocalScope {
    private record ForwardUse(int offset, String spelling) {}

    private final Lexer lexer;
    private final List<Symbol> bound = new ArrayList<>();
    private final Map<LocalValue, ForwardUse> undefined = new LinkedHashMap<>();
    private final Function function;
    private @Nullable LocalValue[] numbered = new LocalValue[64];
    private int nextNumber;

    LocalScope(Lexer lexer, Function function) {
        this.lexer = lexer;
        this.function = function;
    }

    boolean atLocal() {
        return lexer.token == Token.NUMBERED_LOCAL || lexer.token == Token.LOCAL;
    }

    /** The value that the token names, which must have this type. */
    LocalValue use(Type type) {
        Symbol name = lexer.token == Token.LOCAL ? lexer.symbol : null;
        LocalValue value = lookUp(name, lexer.number);
        if (value == null) {
            value = type == Type.LABEL ? function.addBlock("") : new Instruction(Opcode.FREEZE, type);
            undefined.put(value, new ForwardUse(lexer.start, lexer.text()));
            bind(name, lexer.number, value, lexer.start);
        } else if (value.type() != type) {
            throw lexer.error("'" + lexer.text() + "' has type '" + value.type() + "', but '" + type + "' is expected");
        }
        lexer.advance();
        return value;
    }

    Block useBlock() {
        if (!atLocal()) {
            throw lexer.expected("the name of a block");
        }
        return (Block) use(Type.LABEL);
    }

    /** Names an argument or instruction. Without a name, {@code number} is its number, or -1 for the next one. */
    void define(@Nullable Symbol name, long number, LocalValue value, int offset) {
        long actual = name == null ? claim(number, offset) : -1;
        LocalValue standIn = takeStandIn(name, actual, value.type(), offset);
        if (standIn != null) {
            standIn.replaceAllUsesWith(value);
        }
        bind(name, actual, value, offset);
    }

    /** The block that a label starts, named like a value. */
    Block defineBlock(@Nullable Symbol name, long number, int offset) {
        long actual = name == null ? claim(number, offset) : -1;
        LocalValue mentioned = takeStandIn(name, actual, Type.LABEL, offset);
        Block block = mentioned == null ? function.addBlock("") : (Block) mentioned;
        bind(name, actual, block, offset);
        return block;
    }

    /** Checks that everything used is defined, and forgets the names. */
    void finish() {
        if (!undefined.isEmpty()) {
            ForwardUse first = undefined.values().iterator().next();
            List<String> names = new ArrayList<>();
            for (Symbol symbol : bound) {
                if (!undefined.containsKey(symbol.local)) {
                    names.add("%" + symbol.text);
                }
            }
            throw lexer.errorAt(
                    first.offset(),
                    "use of undefined value '" + first.spelling() + "'" + Spelling.suggestion(first.spelling(), names));
        }
        for (Symbol symbol : bound) {
            symbol.local = null;
        }
    }

    private long claim(long number, int offset) {
        if (number >= 0 && number < nextNumber) {
            throw lexer.errorAt(offset, "this value should be numbered '%" + nextNumber + "' or higher");
        }
        long actual = number < 0 ? nextNumber : number;
        nextNumber = (int) actual + 1;
        return actual;
    }

    private @Nullable LocalValue takeStandIn(@Nullable Symbol name, long number, Type type, int offset) {
        LocalValue standIn = lookUp(name, number);
        if (standIn == null) {
            return null;
        }
        ForwardUse use = undefined.remove(standIn);
        if (use == null) {
            throw lexer.errorAt(offset, "'" + standIn + "' is defined twice");
        }
        if (standIn.type() != type) {
            throw lexer.errorAt(
                    use.offset(),
                    "'" + use.spelling() + "' has type '" + type + "', but '" + standIn.type() + "' is expected");
        }
        return standIn;
    }

    private @Nullable LocalValue lookUp(@Nullable Symbol name, long number) {
        if (name != null) {
            return name.local;
        }
        return number < numbered.length ? numbered[(int) number] : null;
    }

    private void bind(@Nullable Symbol name, long number, LocalValue value, int offset) {
        if (name != null) {
            name.local = value;
            value.setName(name.text);
            bound.add(name);
            return;
        }
        if (number >= numbered.length) {
            // Numbers may skip, but a file is not allowed to ask for a table much larger than itself.
            if (number > lexer.size() + (long) Limits.VECTOR_LANES) {
                throw lexer.errorAt(offset, "this number is too large");
            }
            numbered = Arrays.copyOf(numbered, (int) number * 2);
        }
        numbered[(int) number] = value;
    }
}
