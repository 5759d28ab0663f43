package dev.wavesmith.ir.text;

import dev.wavesmith.base.CompileException;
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
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names in the function being read. A value that is used before its definition has a stand-in until then. */
final class LocalScope {
    private record ForwardUse(LocalValue standIn, int offset) {}

    private final Lexer lexer;
    private final List<SymbolName> bound = new ArrayList<>();
    private final List<ForwardUse> forwardUses = new ArrayList<>();
    private final Function function;
    private @Nullable LocalValue[] numbered = new LocalValue[64];
    private int nextNumber;
    private int undefinedCount;

    LocalScope(Lexer lexer, Function function) {
        this.lexer = lexer;
        this.function = function;
    }

    boolean atLocal() {
        return lexer.token == Token.NUMBERED_LOCAL || lexer.token == Token.LOCAL;
    }

    /** The value that the token names, which must have this type. */
    LocalValue use(Type type) {
        SymbolName name = lexer.token == Token.LOCAL ? lexer.symbol : null;
        LocalValue value = lookUp(name, lexer.number);
        if (value == null) {
            value = addStandIn(name, type);
        } else if (value.type() != type) {
            throw mismatch(value.type(), type);
        }
        lexer.advance();
        return value;
    }

    private LocalValue addStandIn(@Nullable SymbolName name, Type type) {
        LocalValue standIn = type == Type.LABEL ? function.addBlock("") : new Instruction(Opcode.FREEZE, type);
        forwardUses.add(new ForwardUse(standIn, lexer.start));
        undefinedCount++;
        bind(name, lexer.number, standIn, lexer.start);
        return standIn;
    }

    private static boolean isStandIn(@Nullable LocalValue value) {
        return value instanceof Block block
                ? block.isEmpty()
                : value instanceof Instruction instruction && instruction.isErased();
    }

    private CompileException mismatch(Type actual, Type expected) {
        return lexer.error("'" + lexer.text() + "' has type '" + actual + "', but '" + expected + "' is expected");
    }

    Block useBlock() {
        if (!atLocal()) {
            throw lexer.expected("the name of a block");
        }
        return (Block) use(Type.LABEL);
    }

    /** Names an argument or instruction. Without a name, {@code number} is its number, or -1 for the next one. */
    void define(@Nullable SymbolName name, long number, LocalValue value, int offset) {
        long actual = name == null ? claim(number, offset) : -1;
        LocalValue standIn = takeStandIn(name, actual, value.type(), offset);
        if (standIn != null) {
            standIn.replaceAllUsesWith(value);
        }
        bind(name, actual, value, offset);
    }

    /** The block that a label starts, named like a value. */
    Block defineBlock(@Nullable SymbolName name, long number, int offset) {
        long actual = name == null ? claim(number, offset) : -1;
        LocalValue mentioned = takeStandIn(name, actual, Type.LABEL, offset);
        Block block = mentioned == null ? function.addBlock("") : (Block) mentioned;
        bind(name, actual, block, offset);
        return block;
    }

    /** Checks that everything used is defined, and forgets the names. */
    void finish() {
        if (undefinedCount > 0) {
            seekFirstUse(standIn -> isStandIn(lookUp(lexer.token == Token.LOCAL ? lexer.symbol : null, lexer.number)));
            List<String> names = new ArrayList<>();
            for (SymbolName symbol : bound) {
                if (!isStandIn(symbol.local)) {
                    names.add("%" + symbol.text);
                }
            }
            throw lexer.error(
                    "use of undefined value '" + lexer.text() + "'" + Spelling.suggestion(lexer.text(), names));
        }
        for (SymbolName symbol : bound) {
            symbol.local = null;
        }
    }

    /** Takes the lexer back to the first forward use that passes a test, to report an error there. */
    private void seekFirstUse(java.util.function.Predicate<LocalValue> test) {
        for (ForwardUse use : forwardUses) {
            lexer.seek(use.offset());
            if (test.test(use.standIn())) {
                return;
            }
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

    private @Nullable LocalValue takeStandIn(@Nullable SymbolName name, long number, Type type, int offset) {
        LocalValue standIn = lookUp(name, number);
        if (standIn == null) {
            return null;
        }
        if (!isStandIn(standIn)) {
            throw lexer.errorAt(offset, "'" + standIn + "' is defined twice");
        }
        if (standIn.type() != type) {
            seekFirstUse(used -> used == standIn);
            throw mismatch(type, standIn.type());
        }
        undefinedCount--;
        return standIn;
    }

    private @Nullable LocalValue lookUp(@Nullable SymbolName name, long number) {
        if (name != null) {
            return name.local;
        }
        return number < numbered.length ? numbered[(int) number] : null;
    }

    private void bind(@Nullable SymbolName name, long number, LocalValue value, int offset) {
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
