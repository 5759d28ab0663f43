package dev.wavesmith.ir.upgrade;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.FunctionType;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.verify.IntrinsicRules;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replaces the calls of intrinsics that LLVM has dropped, renamed or given more arguments. */
final class IntrinsicUpgrades {
    /** The intrinsics that became {@code atomicrmw}, by what follows {@code llvm.amdgcn.}. */
    private static final List<Map.Entry<String, AtomicOperation>> ATOMICS = List.of(
            Map.entry("atomic.inc", AtomicOperation.UINC_WRAP),
            Map.entry("atomic.dec", AtomicOperation.UDEC_WRAP),
            Map.entry("atomic.cond.sub", AtomicOperation.USUB_COND),
            Map.entry("atomic.csub", AtomicOperation.USUB_SAT),
            Map.entry("ds.fadd", AtomicOperation.FADD),
            Map.entry("ds.fmin", AtomicOperation.FMIN),
            Map.entry("ds.fmax", AtomicOperation.FMAX),
            Map.entry("global.atomic.fadd", AtomicOperation.FADD),
            Map.entry("global.atomic.fmin", AtomicOperation.FMIN),
            Map.entry("global.atomic.fmax", AtomicOperation.FMAX),
            Map.entry("flat.atomic.fadd", AtomicOperation.FADD),
            Map.entry("flat.atomic.fmin", AtomicOperation.FMIN),
            Map.entry("flat.atomic.fmax", AtomicOperation.FMAX));

    /** The orderings by the number that those intrinsics took; anything else is sequentially consistent. */
    private static final Map<Long, AtomicOrdering> ORDERINGS = Map.of(
            2L,
            AtomicOrdering.MONOTONIC,
            4L,
            AtomicOrdering.ACQUIRE,
            5L,
            AtomicOrdering.RELEASE,
            6L,
            AtomicOrdering.ACQ_REL);

    private static final String AMDGCN = "llvm.amdgcn.";

    /** The beginnings of names that have changed. */
    private static final List<Map.Entry<String, String>> RENAMED = List.of(
            Map.entry("llvm.experimental.vector.reduce.v2.", "llvm.vector.reduce."),
            Map.entry("llvm.experimental.vector.reduce.", "llvm.vector.reduce."),
            Map.entry("llvm.experimental.vector.extract.v", "llvm.vector.extract.v"),
            Map.entry("llvm.experimental.vector.insert", "llvm.vector.insert"),
            Map.entry("llvm.experimental.vector.reverse", "llvm.vector.reverse"),
            Map.entry("llvm.experimental.stepvector", "llvm.stepvector"),
            Map.entry("llvm.flt.rounds", "llvm.get.rounding"),
            Map.entry("llvm.invariant.group.barrier", "llvm.launder.invariant.group"),
            Map.entry("llvm.amdgcn.alignbit", "llvm.fshr"));

    /** The intrinsics that got further arguments, with how many they have now. The new ones are false. */
    private static final Map<Intrinsic, Integer> LENGTHENED =
            Map.of(Intrinsic.CTLZ, 2, Intrinsic.CTTZ, 2, Intrinsic.OBJECTSIZE, 4);

    private IntrinsicUpgrades() {}

    static void run(IrModule module) {
        Map<Function, Consumer<Instruction>> upgrades = new HashMap<>();
        for (Function function : module.functions()) {
            if (!function.isIntrinsic() || !function.isDeclaration()) {
                continue;
            }
            if (Upgrades.debugRecordKind(function.name()) != null) {
                module.remove(function);
            } else if (upgradeOf(function) instanceof Consumer<Instruction> upgrade) {
                upgrades.put(function, upgrade);
                module.remove(function);
            }
        }
        for (Function function : upgrades.isEmpty() ? List.<Function>of() : module.definitions()) {
            for (Instruction call : function.instructions(Opcode.CALL)) {
                if (call.calledFunction() instanceof Function callee
                        && upgrades.get(callee) instanceof Consumer<Instruction> upgrade) {
                    if (call.functionType() != callee.functionType()) {
                        throw call.error("'" + callee.name() + "' is called with another type than it has");
                    }
                    upgrade.accept(call);
                }
            }
        }
    }

    private static @Nullable Consumer<Instruction> upgradeOf(Function function) {
        FunctionType type = function.functionType();
        Intrinsic intrinsic = function.intrinsic().isKnown() ? function.intrinsic() : renamed(function.name());
        if (!intrinsic.isKnown()) {
            return replacementOf(function);
        }
        int missing = LENGTHENED.getOrDefault(intrinsic, 0) - type.parameters().size();
        if (missing > 0 && !type.parameters().isEmpty()) {
            return call -> lengthen(call, intrinsic, missing);
        }
        if (intrinsic == function.intrinsic()
                || intrinsic.isFamily()
                || IntrinsicRules.problem(intrinsic, type) != null) {
            return null;
        }
        return call -> call.setOperand(call.operandCount() - 1, call.module().declare(intrinsic, type));
    }

    private static Intrinsic renamed(String name) {
        for (Map.Entry<String, String> entry : RENAMED) {
            if (name.startsWith(entry.getKey())) {
                return Intrinsic.named(
                        entry.getValue() + name.substring(entry.getKey().length()));
            }
        }
        return Intrinsic.UNKNOWN;
    }

    private static void lengthen(Instruction call, Intrinsic intrinsic, int missing) {
        Value[] arguments = call.arguments().toArray(new Value[call.argumentCount() + missing]);
        Arrays.fill(
                arguments,
                call.argumentCount(),
                arguments.length,
                call.module().constants().bool(false));
        call.replaceWith(Builder.before(call).intrinsic(intrinsic, call.type(), arguments));
    }

    private static @Nullable Consumer<Instruction> replacementOf(Function function) {
        List<Type> parameters = function.functionType().parameters();
        if (parameters.size() < 2) {
            return null;
        }
        if (function.name().startsWith("ldexp.", AMDGCN.length())) {
            return call -> call.replaceWith(
                    Builder.before(call).intrinsic(Intrinsic.LDEXP, call.type(), call.operand(0), call.operand(1)));
        }
        for (Map.Entry<String, AtomicOperation> atomic : ATOMICS) {
            boolean named = function.name().startsWith(AMDGCN + atomic.getKey())
                    && !function.name().contains(".num.");
            if (named && parameters.getFirst().isPointer() && parameters.get(1) == function.returnType()) {
                return call -> replaceAtomic(call, atomic.getValue());
            }
        }
        return null;
    }

    private static void replaceAtomic(Instruction call, AtomicOperation operation) {
        Builder b = Builder.before(call);
        Value pointer = call.operand(0);
        Value value = call.operand(1);
        if (operation.isFloat() && value.type().scalar() == Type.I16) {
            value = b.bitcast(value, value.type().withScalar(Type.BFLOAT));
        }
        long order = call.argumentCount() > 2 && call.operand(2) instanceof ConstantInt given ? given.signedValue() : 0;
        Instruction atomic =
                b.atomicRmw(operation, pointer, value, ORDERINGS.getOrDefault(order, AtomicOrdering.SEQ_CST), "agent");
        if (call.argumentCount() > 4 && !(call.operand(4) instanceof Constant isVolatile && isVolatile.isZero())) {
            atomic.addFlags(Flags.VOLATILE);
        }
        // The intrinsics always became the hardware's instruction; this metadata allows that.
        if (pointer.type().addressSpace() != AmdgpuSpace.LDS) {
            atomic.setMetadata("amdgpu.no.fine.grained.memory", MetadataNode.tuple());
            if (operation == AtomicOperation.FADD && value.type() == Type.FLOAT) {
                atomic.setMetadata("amdgpu.ignore.denormal.mode", MetadataNode.tuple());
            }
        }
        if (pointer.type().addressSpace() == 0) {
            atomic.setMetadata(
                    "noalias.addrspace",
                    MetadataNode.tuple(
                            new Metadata.Wrapped(b.i32(AmdgpuSpace.PRIVATE)),
                            new Metadata.Wrapped(b.i32(AmdgpuSpace.PRIVATE + 1))));
        }
        call.replaceAllUsesWith(b.bitcast(atomic, call.type()));
        call.erase();
    }
}
