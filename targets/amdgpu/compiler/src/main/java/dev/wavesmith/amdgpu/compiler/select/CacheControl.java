package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_GL0_INV;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_GL1_INV;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_INV;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_INVL2;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_WBINVL1;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_WBINVL1_VOL;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.BUFFER_WBL2;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_INV;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.GLOBAL_WB;

import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.List;

/**
 * How one family of GPUs keeps its vector caches coherent within a scope. The waves of a work-group share the first
 * cache unless they may run on both halves of a work-group processor, or on any compute units.
 */
sealed interface CacheControl {
    static CacheControl of(Target target, Platform platform) {
        if (target.has(Feature.TEMPORAL_HINTS)) {
            return new ScopeFields(target);
        }
        if (target.has(Feature.SCOPE_BITS)) {
            return new ScopeBits(target);
        }
        return target.has(Feature.GL1_CACHE) ? new TwoLevels(target) : new OneLevel(target, platform.isHsa());
    }

    /** Makes a load, store or atomic pass the caches that the scope does not share. */
    void reach(MachineInstruction access, MemoryScope scope);

    /** Makes a volatile access pass all caches. */
    default void bypass(MachineInstruction access) {
        reach(access, MemoryScope.SYSTEM);
    }

    /** Whether all earlier accesses must be complete before this one, even though it does not release. */
    default boolean needsQuietMemory(MachineInstruction access) {
        return false;
    }

    /** Marks a load or store whose data will not be used again soon. */
    void stream(MachineInstruction access);

    /** Sets the bits that the last argument of a buffer or image intrinsic holds, as this family numbers them. */
    default void applyPolicy(MachineInstruction access, int policy) {
        access.set(Field.GLC, policy & 1).set(Field.SLC, policy >> 1 & 1);
    }

    /** Makes an atomic give the old value. */
    default void askForOldValue(MachineInstruction atomic) {
        atomic.set(Field.GLC, 1);
    }

    /** What a release needs before its wait, so that the scope sees earlier stores. */
    default List<MachineInstruction> writeBack(MemoryScope scope) {
        return List.of();
    }

    /** What an acquire needs after its wait, so that later loads miss what is stale. */
    List<MachineInstruction> invalidate(MemoryScope scope);

    private static boolean isPlainLoad(MachineInstruction access) {
        return !access.is(Flag.MAY_STORE);
    }

    private static boolean spansFirstCaches(MemoryScope scope, Target target) {
        return scope.includes(
                target.cuMode() && !target.has(Feature.THREADGROUP_SPLIT_MODE)
                        ? MemoryScope.AGENT
                        : MemoryScope.WORKGROUP);
    }

    /** A write-through cache for each compute unit, in front of the device's. */
    record OneLevel(Target target, boolean isHsa) implements CacheControl {
        @Override
        public void reach(MachineInstruction access, MemoryScope scope) {
            if (isPlainLoad(access) && spansFirstCaches(scope, target)) {
                access.set(Field.GLC, 1);
            }
        }

        @Override
        public void stream(MachineInstruction access) {
            access.set(Field.GLC, 1).set(Field.SLC, 1);
        }

        @Override
        public List<MachineInstruction> writeBack(MemoryScope scope) {
            return scope == MemoryScope.SYSTEM && BUFFER_WBL2.existsOn(target)
                    ? List.of(new MachineInstruction(BUFFER_WBL2))
                    : List.of();
        }

        @Override
        public List<MachineInstruction> invalidate(MemoryScope scope) {
            MachineInstruction first = new MachineInstruction(
                    isHsa && BUFFER_WBINVL1_VOL.existsOn(target) ? BUFFER_WBINVL1_VOL : BUFFER_WBINVL1);
            if (scope == MemoryScope.SYSTEM && BUFFER_INVL2.existsOn(target)) {
                return List.of(new MachineInstruction(BUFFER_INVL2), first);
            }
            return spansFirstCaches(scope, target) ? List.of(first) : List.of();
        }
    }

    /** A further read-only cache for each shader array. */
    record TwoLevels(Target target) implements CacheControl {
        @Override
        public void applyPolicy(MachineInstruction access, int policy) {
            CacheControl.super.applyPolicy(access, policy);
            access.set(Field.DLC, policy >> 2 & 1);
        }

        @Override
        public void reach(MachineInstruction access, MemoryScope scope) {
            if (isPlainLoad(access) && spansFirstCaches(scope, target)) {
                boolean needsDlc = scope.includes(MemoryScope.AGENT) && target.has(Feature.COHERENT_LOAD_NEEDS_DLC);
                access.set(Field.GLC, 1).set(Field.DLC, needsDlc ? 1 : 0);
            }
        }

        @Override
        public void stream(MachineInstruction access) {
            access.set(Field.SLC, 1).set(Field.GLC, isPlainLoad(access) ? 0 : 1);
            skipLastLevel(access);
        }

        @Override
        public void bypass(MachineInstruction access) {
            reach(access, MemoryScope.SYSTEM);
            skipLastLevel(access);
        }

        /** Where DLC has no part in coherence, it keeps the data out of the cache in front of memory. */
        private void skipLastLevel(MachineInstruction access) {
            if (!access.is(Flag.ATOMIC) && !target.has(Feature.COHERENT_LOAD_NEEDS_DLC)) {
                access.set(Field.DLC, 1);
            }
        }

        @Override
        public List<MachineInstruction> invalidate(MemoryScope scope) {
            MachineInstruction first = new MachineInstruction(BUFFER_GL0_INV);
            if (scope.includes(MemoryScope.AGENT)) {
                return List.of(new MachineInstruction(BUFFER_GL1_INV), first);
            }
            return spansFirstCaches(scope, target) ? List.of(first) : List.of();
        }
    }

    /** Two bits name the scope, but on an atomic the lower asks for the old value. A device has several L2 caches. */
    record ScopeBits(Target target) implements CacheControl {
        @Override
        public void applyPolicy(MachineInstruction access, int policy) {
            CacheControl.super.applyPolicy(access, policy);
            access.set(Field.SC1, policy >> 4 & 1);
        }

        @Override
        public void reach(MachineInstruction access, MemoryScope scope) {
            if (access.is(Flag.ATOMIC)) {
                access.set(Field.SC1, scope == MemoryScope.SYSTEM ? 1 : 0);
            } else {
                scoped(access, scope);
            }
        }

        @Override
        public void stream(MachineInstruction access) {
            access.set(Field.SLC, 1);
        }

        @Override
        public List<MachineInstruction> writeBack(MemoryScope scope) {
            return scope.includes(MemoryScope.AGENT)
                    ? List.of(scoped(new MachineInstruction(BUFFER_WBL2), scope))
                    : List.of();
        }

        @Override
        public List<MachineInstruction> invalidate(MemoryScope scope) {
            return spansFirstCaches(scope, target)
                    ? List.of(scoped(new MachineInstruction(BUFFER_INV), scope))
                    : List.of();
        }

        private static MachineInstruction scoped(MachineInstruction instruction, MemoryScope scope) {
            return instruction
                    .set(Field.GLC, scope == MemoryScope.WORKGROUP || scope == MemoryScope.SYSTEM ? 1 : 0)
                    .set(Field.SC1, scope.includes(MemoryScope.AGENT) ? 1 : 0);
        }
    }

    /** A field names the scope, and another says how long to keep the data. */
    record ScopeFields(Target target) implements CacheControl {
        private static final int NON_TEMPORAL = 1;
        private static final int RETURNS = 1;
        private static final int SYSTEM_SCOPE = 3;

        @Override
        public void applyPolicy(MachineInstruction access, int policy) {
            access.set(Field.TH, policy & 7).set(Field.SCOPE, policy >> 3 & 3);
        }

        @Override
        public void reach(MachineInstruction access, MemoryScope scope) {
            access.set(
                    Field.SCOPE,
                    switch (scope) {
                        case WAVE -> 0;
                        case WORKGROUP -> target.cuMode() ? 0 : 1;
                        case AGENT -> 2;
                        case SYSTEM -> SYSTEM_SCOPE;
                    });
        }

        @Override
        public boolean needsQuietMemory(MachineInstruction access) {
            return access.is(Flag.MAY_STORE) && !access.is(Flag.ATOMIC) && access.get(Field.SCOPE) == SYSTEM_SCOPE;
        }

        @Override
        public void stream(MachineInstruction access) {
            access.set(Field.TH, NON_TEMPORAL);
        }

        @Override
        public void askForOldValue(MachineInstruction atomic) {
            atomic.set(Field.TH, atomic.get(Field.TH) | RETURNS);
        }

        @Override
        public List<MachineInstruction> writeBack(MemoryScope scope) {
            return scope == MemoryScope.SYSTEM ? scoped(GLOBAL_WB, scope) : List.of();
        }

        @Override
        public List<MachineInstruction> invalidate(MemoryScope scope) {
            return spansFirstCaches(scope, target) ? scoped(GLOBAL_INV, scope) : List.of();
        }

        private List<MachineInstruction> scoped(GpuOpcode opcode, MemoryScope scope) {
            MachineInstruction instruction = new MachineInstruction(opcode);
            reach(instruction, scope);
            return List.of(instruction);
        }
    }
}
