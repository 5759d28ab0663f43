package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.abi.AddressSpace;
import dev.wavesmith.amdgpu.compiler.abi.LdsLayout;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.lower.image.AccessImagesAsBuffers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalAlias;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.pass.FunctionPass;
import dev.wavesmith.optimizer.legalize.BooleanArithmetic;
import dev.wavesmith.optimizer.legalize.Division;
import dev.wavesmith.optimizer.legalize.ExpandConstantExpressions;
import dev.wavesmith.optimizer.legalize.ExpandOperations;
import dev.wavesmith.optimizer.legalize.FloatIntrinsics;
import dev.wavesmith.optimizer.legalize.Hints;
import dev.wavesmith.optimizer.legalize.IntrinsicsOnWords;
import dev.wavesmith.optimizer.legalize.LegalizeIntegers;
import dev.wavesmith.optimizer.legalize.MemoryIntrinsics;
import dev.wavesmith.optimizer.legalize.PointerCasts;
import dev.wavesmith.optimizer.legalize.PromoteFloats;
import dev.wavesmith.optimizer.legalize.Scalarize;
import dev.wavesmith.optimizer.legalize.SignificantBits;
import dev.wavesmith.optimizer.legalize.SplitAggregates;
import dev.wavesmith.optimizer.legalize.VectorIntrinsics;
import dev.wavesmith.optimizer.legalize.WideConversions;
import dev.wavesmith.optimizer.legalize.WordAccesses;
import dev.wavesmith.optimizer.legalize.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The passes that turn any GPU module into the IR that instruction selection takes, in their order. */
public final class Lowering {
    private static final int WIDEST_ACCESS_BYTES = 64;
    private static final int WIDEST_BUFFER_ACCESS_BYTES = 16;
    private static final int COPY_CHUNK_BYTES = 16;
    private static final int LONGEST_UNROLLED_COPY = 256;

    private Lowering() {}

    public static FunctionPass expandMemoryIntrinsics() {
        return new ExpandOperations(
                "expand-memory-intrinsics", new Hints(), new MemoryIntrinsics(COPY_CHUNK_BYTES, LONGEST_UNROLLED_COPY));
    }

    /** These hide what the optimizer could use, so they come after its first round. They leave dead code behind. */
    public static List<FunctionPass> legalizingPasses(Target target, Platform platform, LdsLayout lds) {
        PromoteFloats promoteFloats = new PromoteFloats(target.has(Feature.INSTRUCTIONS_16_BIT));
        List<FunctionPass> passes = new ArrayList<>();
        if (!GpuOpcode.IMAGE_LOAD.existsOn(target)) {
            passes.add(new AccessImagesAsBuffers());
        }
        Collections.addAll(
                passes,
                new ExpandConstantExpressions("place-lds", (global, user) -> placeInLds(global, user, lds)),
                new KernelArgumentLoads(),
                new ExpandOperations(
                        "expand-whole-values",
                        new VectorIntrinsics(),
                        new DerivedIntrinsics(target, lds),
                        new FloatEnvironment(),
                        new WaveReductions(target),
                        new LaneIntrinsics(),
                        new Atomics(target)),
                new SplitAggregates(),
                new ExpandOperations(
                        "legalize-accesses",
                        new WidenConstantLoads(),
                        new WordAccesses((space, alignment) -> widestAccess(platform, space, alignment))),
                new Scalarize(Type::isVector, operation -> PackedOpcodes.of(operation, target) != null),
                FunctionPass.of("expand-arithmetic", function -> expandArithmetic(function, target, promoteFloats)),
                new LegalizeIntegers(
                        type -> isIllegalInteger(type) || promoteFloats.isStorageOnly(type) || isWidePointer(type)));
        return passes;
    }

    private static void expandArithmetic(Function function, Target target, PromoteFloats promoteFloats) {
        SignificantBits significantBits = new SignificantBits();
        ExpandOperations.expandAll(
                function,
                new BooleanArithmetic(),
                new PointerCasts(),
                new BufferPointers(),
                new IntrinsicsOnWords(),
                new Division(significantBits),
                new IntegerDivision(significantBits),
                new FloatOperations(target),
                promoteFloats,
                new FloatIntrinsics().when(call -> !isSaturatingConversion(call)),
                new WideConversions(significantBits));
    }

    private static Value placeInLds(GlobalValue global, Function user, LdsLayout lds) {
        if (global instanceof GlobalAlias alias && alias.addressSpace() == AddressSpace.LDS) {
            return alias.aliasee() instanceof GlobalValue named ? placeInLds(named, user, lds) : alias.aliasee();
        }
        return global instanceof GlobalVariable variable && LdsLayout.isOnChip(variable)
                ? lds.address(variable, user)
                : global;
    }

    /** Under HSA the driver lets global memory be accessed at any address. */
    private static int widestAccess(Platform platform, int space, long alignment) {
        boolean toleratesAny = platform.isHsa() && (space == AddressSpace.GLOBAL || space == AddressSpace.CONSTANT);
        if (alignment < Words.BYTES && !toleratesAny) {
            return (int) alignment;
        }
        return space == AddressSpace.BUFFER_POINTER ? WIDEST_BUFFER_ACCESS_BYTES : WIDEST_ACCESS_BYTES;
    }

    /** The instruction that turns a {@code float} into an {@code i32} saturates by itself, and gives zero for a NaN. */
    private static boolean isSaturatingConversion(Instruction call) {
        return call.is(Intrinsic.FPTOSI_SAT)
                && call.type() == Type.I32
                && call.operand(0).type() == Type.FLOAT;
    }

    private static boolean isIllegalInteger(Type type) {
        return type.isInteger() && type != Type.I32 && type != Type.I1 && type != Type.I64;
    }

    private static boolean isWidePointer(Type type) {
        return type.isPointer() && AddressSpace.isBuffer(type.addressSpace());
    }
}
