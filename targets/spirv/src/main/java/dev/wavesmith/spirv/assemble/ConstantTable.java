package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The constants, each made once, and the variables at module level. They wait here until {@link #flush}, so that the
 * types of a function come before its constants, as in llc's output.
 */
public final class ConstantTable {
    private static final Set<Op> SPECIALIZED = EnumSet.range(Op.SpecConstantTrue, Op.SpecConstantOp);

    /** The opcode, the type and the result. */
    private static final int HEAD_WORDS = 3;

    private final ModuleBuilder module;
    private final BitSet specialized = new BitSet();
    private final Map<Declaration, Declaration> interned = new HashMap<>();
    private final List<Declaration> waiting = new ArrayList<>();

    private static final class Declaration {
        final Op op;
        final SpirvType type;
        final int[] operands;
        int id;
        boolean isWritten;

        Declaration(Op op, SpirvType type, int[] operands) {
            this.op = op;
            this.type = type;
            this.operands = operands;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Declaration that
                    && op == that.op
                    && type.id() == that.type.id()
                    && Arrays.equals(operands, that.operands);
        }

        @Override
        public int hashCode() {
            return (Arrays.hashCode(operands) * 31 + type.id()) * 31 + op.value();
        }
    }

    ConstantTable(ModuleBuilder module) {
        this.module = module;
    }

    public Id i32(int value) {
        return number(module.types().i32(), value);
    }

    /** The value of an enumerant, for operands such as scopes that take it as an id. */
    public Id of(Enumerant enumerant) {
        return i32(enumerant.value());
    }

    /** A number or a boolean from its bits, or a vector with it in every lane. */
    public Id number(SpirvType type, long bits) {
        if (type.is(Op.TypeBool)) {
            return shared(bits == 0 ? Op.ConstantFalse : Op.ConstantTrue, type);
        }
        if (bits == 0 && !module.environment().isVulkan()) {
            return zero(type);
        }
        if (type.isVector()) {
            Id[] lanes = new Id[type.lanes()];
            Arrays.fill(lanes, number(type.scalar(), bits));
            return composite(type, lanes);
        }
        return shared(Op.Constant, type, literal(type, bits));
    }

    /** The words of a number as wide as a type, low word first and zero-extended. */
    public static int[] literal(SpirvType type, long bits) {
        if (type.bits() > Integer.SIZE) {
            return new int[] {(int) bits, (int) (bits >>> Integer.SIZE)};
        }
        return new int[] {(int) (bits & (1L << type.bits()) - 1)};
    }

    public Id zero(SpirvType type) {
        return shared(type.is(Op.TypeBool) ? Op.ConstantFalse : Op.ConstantNull, type);
    }

    public Id undefined(SpirvType type) {
        return shared(Op.Undef, type);
    }

    public Id composite(SpirvType type, Id... elements) {
        Op op = Op.ConstantComposite;
        for (Id element : elements) {
            op = specialized.get(element.number()) ? Op.SpecConstantComposite : op;
        }
        return madeOf(shared(op, type, Id.numbers(elements)), elements);
    }

    /** Whether a value is a constant that the driver computes or the host sets. */
    public boolean isSpecialized(Id value) {
        return specialized.get(value.number());
    }

    /** An operation on constants that the driver folds. */
    public Id operation(Op op, SpirvType type, Id... operands) {
        int[] words = new int[operands.length + 1];
        words[0] = module.requirements().use(op);
        System.arraycopy(Id.numbers(operands), 0, words, 1, operands.length);
        return madeOf(shared(Op.SpecConstantOp, type, words), operands);
    }

    /** The one constant with these operands. */
    public Id shared(Op op, SpirvType type, int... operands) {
        return new Id(intern(op, type, operands).id, type);
    }

    /** A declaration that equals no other, such as a specialization constant. */
    public Id distinct(Op op, SpirvType type, int... operands) {
        Declaration declaration = new Declaration(op, type, operands);
        add(declaration);
        return new Id(declaration.id, type);
    }

    public Id variable(SpirvType contents, StorageClass storage, @Nullable Id initializer) {
        SpirvType type = contents.pointer(storage);
        Id variable = initializer == null
                ? distinct(Op.Variable, type, storage.value())
                : madeOf(distinct(Op.Variable, type, storage.value(), initializer.number()), initializer);
        module.references().addVariable(variable);
        return variable;
    }

    /** Writes what has been made since the last call, after the types made so far. */
    public void flush() {
        for (Declaration declaration : waiting) {
            write(declaration);
        }
        waiting.clear();
    }

    /** A constant that is declared at once, since a type needs it. */
    int forType(int number) {
        SpirvType i32 = module.types().i32();
        Declaration declaration = number == 0 ? intern(Op.ConstantNull, i32) : intern(Op.Constant, i32, number);
        write(declaration);
        return declaration.id;
    }

    private Id madeOf(Id whole, Id... parts) {
        for (Id part : parts) {
            module.references().add(whole.number(), part);
        }
        return whole;
    }

    private Declaration intern(Op op, SpirvType type, int... operands) {
        Declaration declaration = new Declaration(op, type, operands);
        type.id();
        Declaration earlier = interned.putIfAbsent(declaration, declaration);
        if (earlier != null) {
            return earlier;
        }
        add(declaration);
        return declaration;
    }

    private void add(Declaration declaration) {
        if (declaration.operands.length + HEAD_WORDS > ModuleSection.MAX_INSTRUCTION_WORDS) {
            module.requirements()
                    .demand(
                            Extension.SPV_INTEL_long_composites,
                            "a constant of " + declaration.operands.length + " elements");
        }
        module.requirements().use(declaration.op);
        declaration.id = module.newValue(declaration.type).number();
        specialized.set(declaration.id, SPECIALIZED.contains(declaration.op));
        waiting.add(declaration);
    }

    private void write(Declaration declaration) {
        if (!declaration.isWritten) {
            declaration.isWritten = true;
            ModuleSection out = module.typeSection().add(declaration.op);
            out.word(declaration.type.id()).word(declaration.id);
            boolean isSpecialized = SPECIALIZED.contains(declaration.op);
            module.appendParts(
                    declaration.operands,
                    HEAD_WORDS,
                    isSpecialized ? Op.SpecConstantCompositeContinuedINTEL : Op.ConstantCompositeContinuedINTEL);
        }
    }
}
