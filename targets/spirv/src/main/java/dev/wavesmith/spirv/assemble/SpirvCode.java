package dev.wavesmith.spirv.assemble;

import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.Enumerant;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.grammar.Version;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends instructions to the blocks of one function. */
public final class SpirvCode {
    private final ModuleBuilder module;
    private final ModuleSection variables = new ModuleSection();

    /** The pointer casts of the current block, by operand and type. */
    private final Map<Long, Id> casts = new HashMap<>();

    private ModuleSection block = new ModuleSection();

    public SpirvCode(ModuleBuilder module) {
        this.module = module;
    }

    public ModuleBuilder module() {
        return module;
    }

    public TypeDeclarations types() {
        return module.types();
    }

    public ConstantTable constants() {
        return module.constants();
    }

    /** Starts a block, and returns the section that its instructions go to. */
    public ModuleSection startBlock() {
        casts.clear();
        block = new ModuleSection();
        return block;
    }

    /** The function's variables, which belong at the start of its first block. */
    public ModuleSection variables() {
        return variables;
    }

    public Id variable(SpirvType contents, @Nullable Id initializer) {
        Id variable = module.newValue(contents.pointer(StorageClass.Function));
        variables.add(Op.Variable).words(variable.type().id(), variable.number(), StorageClass.Function.value());
        if (initializer != null) {
            variables.word(initializer.number());
        }
        return variable;
    }

    /** An instruction with a result. More operands can follow through {@link #last}. */
    public Id value(Op op, SpirvType type, Id... operands) {
        module.requirements().use(op);
        Id result = module.newValue(type);
        block.add(op).word(type.id()).word(result.number());
        append(operands);
        return result;
    }

    /** An instruction without a result. */
    public ModuleSection effect(Op op, Id... operands) {
        module.requirements().use(op);
        block.add(op);
        return append(operands);
    }

    /** The last instruction, for appending literals. */
    public ModuleSection last() {
        return block;
    }

    /** Appends operands to the last instruction. */
    public ModuleSection append(Id... operands) {
        for (Id operand : operands) {
            block.word(operand.number());
        }
        return block;
    }

    /** An instruction whose result has the type of its first operand. */
    public Id binary(Op op, Id left, Id right) {
        return value(op, left.type(), left, right);
    }

    public Id binary(Op op, Id left, long right) {
        return binary(op, left, constants().number(left.type(), right));
    }

    /** An instruction that gives a boolean for each lane of its operands. */
    public Id test(Op op, Id... operands) {
        return value(op, types().bool().times(operands[0].type().lanes()), operands);
    }

    public Id extended(Enumerant op, SpirvType type, Id... operands) {
        Id result = value(Op.ExtInst, type);
        block.word(module.extendedSet()).word(op.value());
        append(operands);
        return result;
    }

    public Id select(Id condition, Id ifTrue, Id ifFalse) {
        SpirvType type = ifTrue.type();
        if (type.is(Op.TypeStruct) || type.is(Op.TypeArray)) {
            module.requirements().require(Version.V1_4, "selecting between aggregates");
        }
        boolean needsLanes = !module.requirements().version().isAtLeast(Version.V1_4);
        return value(Op.Select, type, needsLanes ? splat(condition, type.lanes()) : condition, ifTrue, ifFalse);
    }

    public Id extract(Id composite, int... path) {
        SpirvType type = composite.type();
        for (int index : path) {
            type = type.element(index);
        }
        Id result = value(Op.CompositeExtract, type, composite);
        block.words(path);
        return result;
    }

    public Id insert(Id composite, Id element, int... path) {
        Id result = value(Op.CompositeInsert, composite.type(), element, composite);
        block.words(path);
        return result;
    }

    /** A struct of two members, built by insertion. */
    public Id pair(SpirvType type, Id first, Id second) {
        return insert(insert(constants().undefined(type), first, 0), second, 1);
    }

    /** A vector with a scalar in every lane; a value that has the lanes already stays as it is. */
    public Id splat(Id value, int lanes) {
        if (value.type().lanes() == lanes) {
            return value;
        }
        Id[] copies = new Id[lanes];
        Arrays.fill(copies, value);
        return value(Op.CompositeConstruct, value.type().times(lanes), copies);
    }

    /** An integer zero-extended or truncated to a type. */
    public Id resize(Id integer, SpirvType type) {
        if (!integer.type().holdsIntegers()
                || !type.holdsIntegers()
                || type.lanes() != integer.type().lanes()) {
            throw new Unsupported("expected " + type + " but found " + integer.type());
        }
        return integer.type() == type ? integer : value(Op.UConvert, type, integer);
    }

    /** Whether each lane is not zero; booleans stay as they are. */
    public Id truth(Id value) {
        return value.type().holdsBooleans()
                ? value
                : test(Op.INotEqual, value, constants().zero(value.type()));
    }

    /** Booleans as integers of a type, with {@code whenTrue} for true; as they are if the type is boolean. */
    public Id widen(Id booleans, SpirvType type, long whenTrue) {
        return type.holdsBooleans()
                ? booleans
                : select(
                        booleans,
                        constants().number(type, whenTrue),
                        constants().zero(type));
    }

    /** Returns a pointer, unless it is one that nothing may write through. */
    public static Id writable(Id pointer) {
        StorageClass storage = pointer.type().storage();
        if (storage == StorageClass.UniformConstant || storage == StorageClass.Input) {
            throw new Unsupported("SPIR-V cannot write to " + storage + " memory, nor access it atomically");
        }
        return pointer;
    }

    /** The same address with another pointee. */
    public Id pointerTo(SpirvType pointee, Id pointer) {
        if (!pointer.type().isPointer()) {
            throw new Unsupported("expected a pointer but found " + pointer.type());
        }
        if (pointer.type().pointee() == pointee) {
            return pointer;
        }
        SpirvType type = pointee.pointer(pointer.type().storage());
        long key = (long) type.id() << Integer.SIZE | pointer.number();
        Id cast = casts.get(key);
        if (cast == null) {
            cast = value(Op.Bitcast, type, pointer);
            casts.put(key, cast);
        }
        return cast;
    }
}
