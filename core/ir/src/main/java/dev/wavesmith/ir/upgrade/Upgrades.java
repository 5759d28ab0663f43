package dev.wavesmith.ir.upgrade;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantInt;
import dev.wavesmith.ir.DebugRecord;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rewrites what older releases of LLVM spelt differently, so that no pass has to know the older forms. */
public final class Upgrades {
    private static final List<String> MEMORY_KEYWORDS = List.of(
            "readnone", "readonly", "writeonly", "argmemonly", "inaccessiblememonly", "inaccessiblemem_or_argmemonly");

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
    private static final int LOCAL_ADDRESS_SPACE = 3;
    private static final int PRIVATE_ADDRESS_SPACE = 5;

    private Upgrades() {}

    public static Attribute valueAttribute(Attribute attribute) {
        return attribute.key().equals("nocapture") && !attribute.quoted()
                ? Attribute.of("captures", "none")
                : attribute;
    }

    public static AttributeSet functionAttributes(AttributeSet set) {
        AttributeSet rest = set;
        for (String keyword : MEMORY_KEYWORDS) {
            rest = rest.without(keyword);
        }
        if (rest == set) {
            return set;
        }
        String access = set.memoryEffect().name().toLowerCase(Locale.ROOT).replace("_", "");
        StringJoiner places = new StringJoiner(", ").setEmptyValue(access);
        boolean both = set.has("inaccessiblemem_or_argmemonly");
        if (both || set.has("argmemonly")) {
            places.add("argmem: " + access);
        }
        if (both || set.has("inaccessiblememonly")) {
            places.add("inaccessiblemem: " + access);
        }
        return rest.with(Attribute.of("memory", access.equals("none") ? access : places.toString()));
    }

    /** The kind of record that a call of the function with this name stands for, if any. */
    public static DebugRecord.@Nullable Kind debugRecordKind(String name) {
        return switch (name) {
            case "llvm.dbg.value" -> DebugRecord.Kind.VALUE;
            case "llvm.dbg.declare", "llvm.dbg.addr" -> DebugRecord.Kind.DECLARE;
            case "llvm.dbg.assign" -> DebugRecord.Kind.ASSIGN;
            case "llvm.dbg.label" -> DebugRecord.Kind.LABEL;
            default -> null;
        };
    }

    /** Replaces the calls of intrinsics that LLVM has dropped, and removes their declarations. */
    public static void intrinsics(IrModule module) {
        for (Function function : module.functions()) {
            if (function.intrinsic() != Intrinsic.UNKNOWN || !function.isDeclaration()) {
                continue;
            }
            Consumer<Instruction> upgrade = upgradeOf(function);
            if (upgrade != null) {
                forEachCall(function, upgrade);
            }
            if (upgrade != null || debugRecordKind(function.name()) != null) {
                module.remove(function);
            }
        }
    }

    private static @Nullable Consumer<Instruction> upgradeOf(Function function) {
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

    private static void forEachCall(Function callee, Consumer<Instruction> action) {
        for (Function function : callee.module().definitions()) {
            for (Instruction instruction : function.instructions()) {
                if (instruction.calledFunction() == callee && instruction.functionType() == callee.functionType()) {
                    action.accept(instruction);
                }
            }
        }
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
        if (pointer.type().addressSpace() != LOCAL_ADDRESS_SPACE) {
            atomic.setMetadata("amdgpu.no.fine.grained.memory", MetadataNode.tuple());
            if (operation == AtomicOperation.FADD && value.type() == Type.FLOAT) {
                atomic.setMetadata("amdgpu.ignore.denormal.mode", MetadataNode.tuple());
            }
        }
        if (pointer.type().addressSpace() == 0) {
            atomic.setMetadata(
                    "noalias.addrspace",
                    MetadataNode.tuple(
                            new Metadata.Wrapped(b.i32(PRIVATE_ADDRESS_SPACE)),
                            new Metadata.Wrapped(b.i32(PRIVATE_ADDRESS_SPACE + 1))));
        }
        call.replaceAllUsesWith(b.bitcast(atomic, call.type()));
        call.erase();
    }
}
