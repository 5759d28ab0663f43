package dev.wavesmith.intel.igc.passes;

import dev.wavesmith.intel.igc.IgcCallGraph;
import dev.wavesmith.intel.igc.IgcCompilation;
import dev.wavesmith.intel.igc.builtins.GenIsa;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Atomic;
import dev.wavesmith.intel.igc.builtins.IgcBuiltin.Lock;
import dev.wavesmith.intel.igc.builtins.IgcBuiltins;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.SpirSpace;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns atomic builtins into intrinsics, and defines the locks with which the library emulates the other atomics. */
final class ResolveAtomics {
    private static final int GROUP_SCOPE = 0;

    private final IrModule module;
    private final Map<Integer, GlobalVariable> locks = new HashMap<>();
    private final Set<Function> localLockUsers = new LinkedHashSet<>();

    private ResolveAtomics(IrModule module) {
        this.module = module;
    }

    static void run(IgcCompilation compilation) {
        ResolveAtomics pass = new ResolveAtomics(compilation.module());
        for (BuiltinCallSite site : BuiltinCallSite.all(compilation)) {
            if (site.builtin() instanceof Atomic atomic) {
                resolve(site, atomic);
            } else if (site.builtin() instanceof Lock lock) {
                pass.resolve(site, lock);
            }
        }
        pass.openLocalLock();
    }

    private static void resolve(BuiltinCallSite site, Atomic atomic) {
        Type type = site.type();
        site.require(type.isInteger() || type.isFloat(), "a scalar result");
        Value pointer = site.pointer(0);
        int addressBits = site.module().dataLayout().pointerBits(pointer.type().addressSpace());
        boolean wide = !atomic.local() && addressBits == Long.SIZE;
        Value address = wide ? pointer : offset(site, pointer);
        Value first = atomic.sources() == 0 ? site.builder().zero(type) : site.operand(1, type);
        boolean exchanges = atomic.sources() == 2;
        Value second = exchanges ? site.operand(2, type) : site.i32(atomic.operation());
        site.replaceBy(intrinsic(exchanges, type.isFloat(), wide), List.of(pointer, address, first, second));
    }

    private static GenIsa intrinsic(boolean exchanges, boolean floating, boolean wide) {
        if (exchanges && floating) {
            return wide ? GenIsa.FLOAT_EXCHANGE_64 : GenIsa.FLOAT_EXCHANGE;
        }
        if (exchanges) {
            return wide ? GenIsa.INTEGER_EXCHANGE_64 : GenIsa.INTEGER_EXCHANGE;
        }
        if (floating) {
            return wide ? GenIsa.FLOAT_ATOMIC_64 : GenIsa.FLOAT_ATOMIC;
        }
        return wide ? GenIsa.INTEGER_ATOMIC_64 : GenIsa.INTEGER_ATOMIC;
    }

    private static Value offset(BuiltinCallSite site, Value pointer) {
        if (pointer instanceof Instruction cast
                && cast.is(Opcode.INTTOPTR)
                && cast.operand(0).type() == Type.I32) {
            return cast.operand(0);
        }
        return site.named(site.builder().ptrToInt(pointer, Type.I32), "PtrDstToInt");
    }

    private void resolve(BuiltinCallSite site, Lock lock) {
        if (lock.addressSpace() == SpirSpace.LOCAL) {
            localLockUsers.add(site.call().function());
        }
        site.replace(lock(lock.addressSpace()));
    }

    private GlobalVariable lock(int addressSpace) {
        return locks.computeIfAbsent(addressSpace, _ -> {
            GlobalVariable variable = module.addVariable("spinlock", Type.I32, addressSpace);
            variable.setInitializer(module.constants().i32(0));
            return variable;
        });
    }

    /** Local memory starts undefined, so every kernel that can reach the lock must first clear it. */
    private void openLocalLock() {
        IgcCallGraph callGraph = new IgcCallGraph(module);
        localLockUsers.stream()
                .flatMap(user -> callGraph.reaching(user).stream())
                .distinct()
                .filter(Function::isKernel)
                .forEach(this::openLocalLock);
    }

    private void openLocalLock(Function kernel) {
        Block entry = kernel.entry();
        Instruction start = entry.first();
        while (start.is(Opcode.ALLOCA)) {
            start = Objects.requireNonNull(start.next());
        }
        Builder builder = Builder.before(start);
        Value x = localId(builder, "x");
        Value y = localId(builder, "y");
        Value z = localId(builder, "z");
        Value isFirst = builder.icmp(Predicate.EQ, builder.or(builder.or(x, y), z), 0);
        Block rest = entry.splitBefore(start, "init_spinlock_var.end");
        Block clear = kernel.addBlockAfter(entry, "init_spinlock_var.start");
        entry.terminator().erase();
        builder.placeAtEnd(entry).condBr(isFirst, clear, rest);
        builder.placeAtEnd(clear).store(builder.i32(0), lock(SpirSpace.LOCAL));
        builder.br(rest);

        // The fence commits to local memory and invalidates the first-level cache; it flushes nothing.
        Value yes = builder.bool(true);
        Value no = builder.bool(false);
        builder.placeBefore(start);
        GenIsa.MEMORY_FENCE.call(
                builder, Type.VOID, List.of(yes, no, no, no, no, no, yes, no, builder.i32(GROUP_SCOPE)));
        GenIsa.GROUP_BARRIER.call(builder, Type.VOID, List.of());
    }

    private static Value localId(Builder builder, String axis) {
        return builder.call(IgcBuiltins.PREFIX + "get_local_id_" + axis, Type.I32);
    }
}
