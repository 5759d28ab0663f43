package dev.wavesmith.run.fuzz;

import static java.util.Objects.requireNonNull;

import dev.wavesmith.builtins.MemoryArguments;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Linkage;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a module with one kernel, for AMDGPU or portable, from a seed: nested branches and loops on uniform and divergent values, odd
 * widths, vectors, every kind of memory, calls and register pressure. Whatever its inputs, the kernel ends, and has
 * neither a race nor undefined behaviour.
 */
public final class RandomKernel {
    public static final int DEFAULT_SIZE = 40;

    /** Less than a wave, whole waves of either size, and a wave and a bit. */
    private static final List<Integer> GROUP_SIZES = List.of(20, 32, 64, 64, 72, 128);

    /** A callee may call those before it, so the work grows with the power of this. */
    private static final int MAXIMUM_CALLEES = 3;

    /** Work-items meet between phases. Two meetings show what one leaves behind for the next. */
    private static final int MAXIMUM_PHASES = 3;

    private final IrModule module;
    private final boolean isPortable;
    private final Dice dice;
    private final Builder b;
    private final Type global;
    private final List<Function> callees = new ArrayList<>();

    private RandomKernel(long seed, boolean isPortable) {
        this.isPortable = isPortable;
        module = new IrModule("random-" + seed);
        module.setTriple(new Triple(isPortable ? "spirv64-unknown-unknown" : "amdgcn-amd-amdhsa"));
        dice = new Dice(seed, module.types());
        b = new Builder(module);
        global = module.types().pointer(RandomAccesses.GLOBAL);
    }

    /** The same module for the same arguments. It has up to about {@code size} statements. */
    public static IrModule generate(long seed, int size) {
        return generate(new RandomKernel(seed, false), size);
    }

    /** The same in portable IR, with OpenCL's builtins in place of AMD's intrinsics. */
    public static IrModule generatePortable(long seed, int size) {
        return generate(new RandomKernel(seed, true), size);
    }

    private static IrModule generate(RandomKernel generator, int size) {
        for (int count = generator.dice.has(Dice.Feature.CALLS) ? 1 + generator.dice.below(MAXIMUM_CALLEES) : 0;
                count > 0;
                count--) {
            generator.callee(1 + size / 4);
        }
        generator.kernel(1 + size / 4 + generator.dice.below(size - size / 4));
        return generator.module;
    }

    /** Starts a function that takes the input, a place for output, and some values. */
    private Function start(String name, Type result, int maximumValues, RandomExpressions expressions) {
        List<Type> parameters = new ArrayList<>(List.of(global, global, Type.I32));
        for (int count = dice.below(maximumValues); count > 0; count--) {
            Type type = dice.type();
            parameters.add(result.isVoid() && type.scalar().bits() % Byte.SIZE != 0 ? Type.I32 : type);
        }
        Function function = module.addFunction(name, module.types().function(result, parameters, false));
        function.argument(0).setName("in");
        function.argument(1).setName("out");
        b.placeAtEnd(function.addBlock("entry"));
        function.arguments().stream().skip(2).forEach(expressions::keep);
        return function;
    }

    private void callee(int size) {
        RandomExpressions expressions = new RandomExpressions(b, dice);
        Function function = start("callee", dice.type(), dice.percent(15) ? 40 : 4, expressions);
        function.setLinkage(Linkage.INTERNAL);
        if (dice.percent(75)) {
            function.addAttribute(Attribute.of("noinline"));
        }
        RandomAccesses accesses = new RandomAccesses(b, dice, expressions, function.argument(0), function.argument(1));
        Statements statements = new Statements(b, dice, expressions, accesses, List.copyOf(callees));
        statements.generate(1 + dice.below(size));
        b.ret(statements.variables().stream()
                .map(variable -> expressions.convert(variable, function.returnType()))
                .reduce(expressions::mix)
                .orElseThrow());
        callees.add(function);
    }

    private void kernel(int size) {
        RandomExpressions expressions = new RandomExpressions(b, dice);
        Function kernel = start("kernel", Type.VOID, 4, expressions);
        int groupSize = dice.oneOf(GROUP_SIZES);
        describe(kernel, groupSize);
        Value local = expressions.keep(id(Intrinsic.AMDGCN_WORKITEM_ID_X, "_Z12get_local_idj"));
        Value group = expressions.keep(id(Intrinsic.AMDGCN_WORKGROUP_ID_X, "_Z12get_group_idj"));
        Value id = b.add(b.mul(group, groupSize), local);
        // Several rows, because a callee's cells start at any of its caller's.
        Value row = b.pointerAdd(
                kernel.argument(1), b.zext(b.mul(id, (MAXIMUM_CALLEES + 1L) * RandomAccesses.ROW_BYTES), Type.I64));
        expressions.keep(b.load(Type.I32, b.gep(Type.I32, kernel.argument(0), id)));
        expressions.keep(b.load(Type.I32, b.gep(Type.I32, kernel.argument(0), group)));
        RandomAccesses accesses = new RandomAccesses(b, dice, expressions, kernel.argument(0), row);
        GlobalVariable shared = dice.has(Dice.Feature.LOCAL_MEMORY) ? sharedArray(groupSize) : null;
        if (shared != null) {
            accesses.addArea(b.gep(shared.valueType(), shared, b.i32(0), local), RandomAccesses.LOCAL_WORDS_PER_ITEM);
        }
        Statements statements = new Statements(b, dice, expressions, accesses, callees);
        int phases = 1 + dice.below(MAXIMUM_PHASES);
        for (int phase = 0; phase < phases; phase++) {
            statements.generate(Math.ceilDiv(size, phases));
            if (shared != null && dice.percent(60)) {
                statements.assign(readNeighbour(shared, expressions.below(groupSize)));
            }
            if (dice.has(Dice.Feature.CROSS_LANE)) {
                statements.assign(crossLane(expressions));
            }
        }
        statements.variables().forEach(accesses::observe);
        b.ret();
        if (dice.percent(40) && !isPortable) {
            starve(kernel);
        }
    }

    private Value id(Intrinsic intrinsic, String builtin) {
        return isPortable ? b.trunc(b.call(builtin, Type.I64, b.i32(0)), Type.I32) : b.intrinsic(intrinsic, Type.I32);
    }

    /** A builtin that all work-items of a group call together. */
    private Value together(String builtin, Type type, Value... arguments) {
        Instruction call = b.call(builtin, type, arguments);
        requireNonNull(call.calledFunction()).addAttribute(Attribute.of("convergent"));
        return call;
    }

    /** Leaves a kernel few more registers than its inputs, and the arguments of any calls, take, so that it spills. */
    private void starve(Function kernel) {
        int vgprs = (callees.isEmpty() ? 16 : 56) + dice.below(16);
        int sgprs = (callees.isEmpty() ? 32 : 48) + dice.below(16);
        kernel.addAttribute(Attribute.string("amdgpu-num-vgpr", Integer.toString(vgprs)));
        kernel.addAttribute(Attribute.string("amdgpu-num-sgpr", Integer.toString(sgprs)));
    }

    private void describe(Function kernel, int groupSize) {
        kernel.setCallingConvention(isPortable ? CallingConvention.SPIR_KERNEL : CallingConvention.AMDGPU_KERNEL);
        if (!isPortable) {
            kernel.addAttribute(Attribute.string(
                    "amdgpu-flat-work-group-size", groupSize + "," + (dice.percent(70) ? groupSize : 1024)));
        } else if (dice.percent(60)) {
            // With 32 lanes demanded, a compiler that would rather take 16 has to spill.
            kernel.setMetadata(
                    "intel_reqd_sub_group_size",
                    MetadataNode.tuple(new Metadata.Wrapped(b.i32(dice.percent(60) ? 32 : 16))));
        }
        kernel.setMetadata(
                "reqd_work_group_size",
                MetadataNode.tuple(
                        new Metadata.Wrapped(b.i32(groupSize)),
                        new Metadata.Wrapped(b.i32(1)),
                        new Metadata.Wrapped(b.i32(1))));
        if (dice.percent(60)) {
            kernel.setAttributeList(kernel.attributeList()
                    .withParameter(0, AttributeSet.of(Attribute.of("noalias"), Attribute.of("readonly"))));
        }
    }

    private GlobalVariable sharedArray(int groupSize) {
        Type type =
                module.types().array(module.types().array(Type.I32, RandomAccesses.LOCAL_WORDS_PER_ITEM), groupSize);
        GlobalVariable shared = module.addVariable("shared", type, RandomAccesses.LOCAL);
        shared.setLinkage(Linkage.INTERNAL);
        shared.setInitializer(b.poison(type));
        shared.setAlignment(16);
        return shared;
    }

    private Value readNeighbour(GlobalVariable shared, Value neighbour) {
        barrier();
        Value word = b.load(
                Type.I32,
                b.gep(
                        shared.valueType(),
                        shared,
                        b.i32(0),
                        neighbour,
                        b.i32(dice.below(RandomAccesses.LOCAL_WORDS_PER_ITEM))));
        barrier();
        return word;
    }

    private void barrier() {
        if (isPortable) {
            together("_Z7barrierj", Type.VOID, b.i32(MemoryArguments.LOCAL_FENCE | MemoryArguments.GLOBAL_FENCE));
            return;
        }
        b.fence(AtomicOrdering.RELEASE, "workgroup");
        b.intrinsic(Intrinsic.AMDGCN_S_BARRIER, Type.VOID);
        b.fence(AtomicOrdering.ACQUIRE, "workgroup");
    }

    /** Only where all work-items are together again: elsewhere IR does not say which of them take part. */
    private Value crossLane(RandomExpressions expressions) {
        if (isPortable) {
            // The last sub-group has at least four work-items.
            return switch (dice.below(3)) {
                case 0 ->
                    b.zext(
                            b.icmp(
                                    Predicate.NE,
                                    together("_Z13sub_group_anyi", Type.I32, b.zext(expressions.condition(), Type.I32)),
                                    0),
                            Type.I32);
                case 1 ->
                    together(
                            "_Z19sub_group_broadcastij", Type.I32, expressions.operand(Type.I32), b.i32(dice.below(4)));
                default ->
                    together("_Z17sub_group_shuffleij", Type.I32, expressions.operand(Type.I32), expressions.below(4));
            };
        }
        return switch (dice.below(3)) {
            case 0 -> b.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.I64, expressions.condition());
            case 1 -> b.intrinsic(Intrinsic.AMDGCN_READFIRSTLANE, Type.I32, expressions.operand(Type.I32));
            default ->
                b.intrinsic(Intrinsic.AMDGCN_READLANE, Type.I32, expressions.operand(Type.I32), b.i32(dice.below(8)));
        };
    }
}
