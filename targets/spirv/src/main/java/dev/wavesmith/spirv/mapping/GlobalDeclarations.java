package dev.wavesmith.spirv.mapping;

import dev.wavesmith.base.input.Limits;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.ConstantFloat;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Undefined;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.assemble.Unsupported;
import dev.wavesmith.spirv.format.ModuleSection;
import dev.wavesmith.spirv.grammar.BuiltIn;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Extension;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The ids of what lives at module level: constants, variables and functions, each made when first asked for. */
public final class GlobalDeclarations {
    private static final Set<StorageClass> GENERIC_PARTS =
            EnumSet.complementOf(EnumSet.of(StorageClass.UniformConstant, StorageClass.Input));

    private final IrModule source;
    private final ModuleBuilder module;
    private final ConstantTable constants;
    private final TypeMap types;
    private final Callees callees;
    private final PointerTypes pointers;
    private final InputVariables inputs;
    private final Annotations annotations;
    private final AliasScopeDeclarations aliasScopes;
    private final AssemblySnippets snippets;
    private final IdentityHashMap<Constant, Id> ids = new IdentityHashMap<>();
    private final Set<Constant> inProgress = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Function> imports = new ArrayList<>();

    public GlobalDeclarations(IrModule source, ModuleBuilder module) {
        this.source = source;
        this.module = module;
        constants = module.constants();
        types = new TypeMap(module);
        callees = new Callees(source);
        pointers = new PointerTypes(module, types);
        new PointeeInference(pointers, module.types(), types, callees).run(source);
        inputs = new InputVariables(module);
        annotations = new Annotations(module);
        aliasScopes = new AliasScopeDeclarations(module);
        snippets = new AssemblySnippets(module, source.triple());
    }

    public ModuleBuilder module() {
        return module;
    }

    public TypeMap types() {
        return types;
    }

    public Callees callees() {
        return callees;
    }

    public PointerTypes pointers() {
        return pointers;
    }

    public InputVariables inputs() {
        return inputs;
    }

    public Annotations annotations() {
        return annotations;
    }

    public AliasScopeDeclarations aliasScopes() {
        return aliasScopes;
    }

    public AssemblySnippets snippets() {
        return snippets;
    }

    /** The functions without a body that {@link #function} has been asked for. */
    public List<Function> imports() {
        return imports;
    }

    /** A function's id, whose type is the function's type. That type is not declared yet. */
    public Id function(Function function) {
        Id id = ids.get(function);
        if (id == null) {
            id = new Id(module.newId(), pointers.signatureOf(function));
            ids.put(function, id);
            if (function.isDeclaration()) {
                imports.add(function);
            }
        }
        return id;
    }

    /** A constant as a value of a given type, which for a pointer may differ from its own in the pointee. */
    public Id constant(Constant constant, SpirvType type) {
        if (constant instanceof Undefined) {
            return constants.undefined(type);
        }
        if (constant.isZero() || isBlockFunction(constant)) {
            return constants.zero(type);
        }
        if (constant instanceof ConstantAggregate && type != types.of(constant.type())) {
            return composite(constant, type);
        }
        Id id = constant(constant);
        if (id.type() == type) {
            return id;
        }
        if (!id.type().isPointer() || !type.isPointer() || id.type().storage() != type.storage()) {
            throw new Unsupported("expected " + type + " but found " + id.type());
        }
        return constants.operation(Op.Bitcast, type, id);
    }

    public Id constant(Constant constant) {
        Id id = constant instanceof Function ? null : ids.get(constant);
        if (id != null) {
            return id;
        }
        id = constant instanceof ConstantInt || constant instanceof ConstantFloat
                ? translate(constant)
                : translateNested(constant);
        if (!(constant instanceof Function)) {
            ids.put(constant, id);
        }
        return id;
    }

    private Id translateNested(Constant constant) {
        if (!inProgress.add(constant)) {
            throw new Unsupported("SPIR-V cannot initialize a variable with its own address, even indirectly");
        }
        if (inProgress.size() > Limits.NESTING_DEPTH) {
            throw new Unsupported("constants are nested more than " + Limits.NESTING_DEPTH + " deep");
        }
        Id id = translate(constant);
        inProgress.remove(constant);
        return id;
    }

    /**
     * Whether this is the generic address of a function, which clang stores in every block literal. OpenCL C calls
     * blocks directly and indirect calls are refused without their extension, so nothing can miss the address
     * when it is left null.
     */
    public boolean isBlockFunction(Value value) {
        return !module.environment().has(Extension.SPV_INTEL_function_pointers)
                && value.type().isPointer()
                && value.type().addressSpace() == SpirSpace.GENERIC
                && AccessPath.withoutCasts(value) instanceof Function;
    }

    private Id translate(Constant constant) {
        if (constant instanceof ConstantInt integer) {
            return integer.type().bits() > Long.SIZE
                    ? words(integer)
                    : constants.number(types.of(integer.type()), integer.unsignedValue());
        }
        if (constant instanceof ConstantFloat number) {
            return constants.number(types.of(number.type()), number.bits());
        }
        if (constant instanceof GlobalVariable global) {
            return variable(global);
        }
        if (constant instanceof GlobalAlias alias) {
            return constant(alias.aliasee());
        }
        if (constant instanceof Function function) {
            return address(function);
        }
        SpirvType type = types.of(constant.type());
        if (constant instanceof Undefined || constant.isZero() || isBlockFunction(constant)) {
            return constant(constant, type);
        }
        return constant instanceof ConstantExpression expression ? expression(expression) : composite(constant, type);
    }

    /** Like llc, uses the address wherever the IR has it, although its storage class is that of code. */
    private Id address(Function function) {
        module.requirements().demand(Extension.SPV_INTEL_function_pointers, "taking the address of " + function);
        Id code = function(function);
        Id address = constants.shared(
                Op.ConstantFunctionPointerINTEL, code.type().pointer(StorageClass.CodeSectionINTEL), code.number());
        module.references().add(address.number(), code);
        return new Id(address.number(), code.type().pointer(types.storageClass(function.addressSpace())));
    }

    private Id words(ConstantInt integer) {
        SpirvType type = types.of(integer.type());
        Id[] words = new Id[integer.type().bits() / Integer.SIZE];
        for (int index = 0; index < words.length; index++) {
            words[index] = constants.i32(
                    integer.unsignedBigValue().shiftRight(index * Integer.SIZE).intValue());
        }
        return constants.composite(type, words);
    }

    private Id composite(Constant constant, SpirvType type) {
        Id[] elements = new Id[(int) constant.type().elementCount()];
        for (int index = 0; index < elements.length; index++) {
            Constant element = Objects.requireNonNull(source.constants().element(constant, index));
            elements[index] = constant(element, type.element(index));
        }
        return constants.composite(type, elements);
    }

    private Id expression(ConstantExpression expression) {
        Id[] operands = new Id[expression.operands().size()];
        for (int index = 0; index < operands.length; index++) {
            operands[index] = constant(expression.operand(index));
        }
        SpirvType from = operands[0].type();
        SpirvType to = types.of(expression.type());
        if (expression.opcode() == Opcode.GETELEMENTPTR) {
            SpirvType indexed = types.of(expression.sourceType());
            operands[0] = constant(expression.operand(0), indexed.pointer(from.storage()));
            SpirvType result = AccessPath.end(indexed, expression.operands()).pointer(from.storage());
            return operands.length == 1
                    ? operands[0]
                    : constants.operation(AccessPath.op(expression.flags()), result, operands);
        }
        if (from.isPointer() && to.isPointer()) {
            if (from.storage() == to.storage() || expression.opcode() == Opcode.BITCAST) {
                return operands[0];
            }
            Id pointer = operands[0];
            for (StorageClass step : castSteps(from.storage(), to.storage())) {
                pointer = constants.operation(
                        cast(pointer.type().storage(), step), from.pointee().pointer(step), pointer);
            }
            return pointer;
        }
        if (from.holdsBooleans()
                || to.holdsBooleans()
                || !Legality.CORE.isLegal(expression.type())
                || !Legality.CORE.isLegal(expression.operand(0).type())) {
            throw new Unsupported(
                    "SPIR-V has no constant '" + expression.opcode().keyword() + "' on these types");
        }
        return constants.operation(Opcodes.of(expression.opcode()), to, operands);
    }

    /** The storage classes that a cast goes through. Between two named ones, that is mostly the generic one. */
    public static List<StorageClass> castSteps(StorageClass from, StorageClass to) {
        if (!GENERIC_PARTS.contains(from) || !GENERIC_PARTS.contains(to)) {
            throw new Unsupported("SPIR-V cannot cast a " + from + " pointer to a " + to + " pointer");
        }
        boolean isDirect = from == StorageClass.Generic
                || to == StorageClass.Generic
                || (from == StorageClass.CrossWorkgroup && isUsm(to))
                || (to == StorageClass.CrossWorkgroup && isUsm(from));
        return isDirect ? List.of(to) : List.of(StorageClass.Generic, to);
    }

    /** The instruction for one of those steps. */
    public static Op cast(StorageClass from, StorageClass to) {
        if (from == StorageClass.Generic || to == StorageClass.Generic) {
            return to == StorageClass.Generic ? Op.PtrCastToGeneric : Op.GenericCastToPtr;
        }
        return isUsm(to) ? Op.CrossWorkgroupCastToPtrINTEL : Op.PtrCastToCrossWorkgroupINTEL;
    }

    private static boolean isUsm(StorageClass storage) {
        return storage == StorageClass.DeviceOnlyINTEL || storage == StorageClass.HostOnlyINTEL;
    }

    private Id variable(GlobalVariable global) {
        try {
            SpirvType contents = pointers.of(global).pointee();
            BuiltIn builtIn = global.isDeclaration() ? InputVariables.named(global.name()) : null;
            return builtIn != null ? inputs.of(builtIn, contents) : ordinaryVariable(global, contents);
        } catch (Unsupported | ModuleSection.TooLong unsupported) {
            throw global.error(String.valueOf(unsupported.getMessage()));
        }
    }

    private Id ordinaryVariable(GlobalVariable global, SpirvType contents) {
        StorageClass storage = types.storageClass(global.addressSpace());
        if (storage == StorageClass.Function || storage == StorageClass.Generic) {
            // A module has no variables of these classes. Pointers to this one carry its real class along.
            storage = StorageClass.CrossWorkgroup;
        }
        Constant initializer = global.initializer();
        boolean isSet = !(initializer instanceof Undefined);
        Id variable = constants.variable(
                contents, storage, initializer != null && isSet ? constant(initializer, contents) : null);
        int id = variable.number();
        module.name(id, global.name());
        annotations.apply(id, global.metadata(Annotations.METADATA));
        if (global.isConstant()) {
            module.decorate(id, Decoration.Constant);
        }
        if (global.alignment() > 0) {
            module.decorate(id, Decoration.Alignment, (int) global.alignment());
        }
        annotations.link(id, global);
        return variable;
    }
}
