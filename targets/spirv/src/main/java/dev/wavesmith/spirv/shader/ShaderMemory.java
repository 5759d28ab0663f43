package dev.wavesmith.spirv.shader;

import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.spirv.assemble.ConstantTable;
import dev.wavesmith.spirv.assemble.Id;
import dev.wavesmith.spirv.assemble.ModuleBuilder;
import dev.wavesmith.spirv.assemble.SpirvAtomics;
import dev.wavesmith.spirv.assemble.SpirvCode;
import dev.wavesmith.spirv.assemble.SpirvType;
import dev.wavesmith.spirv.grammar.Capability;
import dev.wavesmith.spirv.grammar.Decoration;
import dev.wavesmith.spirv.grammar.Enumerants.Scope;
import dev.wavesmith.spirv.grammar.MemoryAccess;
import dev.wavesmith.spirv.grammar.MemorySemantics;
import dev.wavesmith.spirv.grammar.Op;
import dev.wavesmith.spirv.grammar.StorageClass;
import dev.wavesmith.spirv.reflection.Reflection;
import dev.wavesmith.spirv.translate.AtomicAccesses;
import dev.wavesmith.spirv.vulkan.Primitive;
import dev.wavesmith.spirv.vulkan.ShaderLayout;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One kernel's variables and accesses, in Vulkan's memory model. Plain accesses to shared memory are non-private, so
 * that fences and barriers order them; a release makes them available and an acquire makes them visible.
 */
final class ShaderMemory {

    private final ShaderModule shared;
    private final ModuleBuilder module;
    private final ShaderValues values;
    private final SpirvCode code;
    private final ShaderLayout.Kernel kernel;
    private final Id entry;
    private final int allMemory;
    private final @Nullable Id[] pools;
    private @Nullable Id pushConstants;

    ShaderMemory(ShaderModule shared, ShaderValues values, ShaderLayout.Kernel kernel, Id entry) {
        this.shared = shared;
        this.module = shared.builder;
        this.values = values;
        this.code = values.code();
        this.kernel = kernel;
        this.entry = entry;
        this.allMemory = MemorySemantics.UniformMemory.value()
                | MemorySemantics.WorkgroupMemory.value()
                | (kernel.writesImages() ? MemorySemantics.ImageMemory.value() : 0);
        this.pools = new Id[kernel.pools().size()];
    }

    @Nullable
    Id primitive(Instruction call, Primitive primitive) {
        ConstantTable constants = code.constants();
        switch (primitive) {
            case SPECIALIZATION -> {
                return shared.specialization(Primitive.literal(call, 0));
            }
            case INPUT -> {
                Id variable = refer(shared.input(Primitive.literal(call, 0)));
                Id whole = code.value(Op.Load, variable.type().pointee(), variable);
                return whole.type().isVector() ? code.extract(whole, Primitive.literal(call, 1)) : whole;
            }
            case PUSHED_WORD -> {
                return code.value(Op.Load, code.types().i32(), element(pushConstants(), values.value(call.operand(0))));
            }
            case ELEMENT -> {
                return element(pool(Primitive.literal(call, 0)), values.value(call.operand(1)));
            }
            case BARRIER -> {
                Id scope = values.value(call.operand(0));
                code.effect(Op.ControlBarrier, scope, scope, constants.of(MemorySemantics.Relaxed));
            }
            default -> {
                Id scope = constants.of(Scope.Workgroup);
                code.effect(
                        Op.ControlBarrier,
                        scope,
                        scope,
                        semantics(true, true, MemorySemantics.WorkgroupMemory.value()));
            }
        }
        return null;
    }

    @Nullable
    Id access(Instruction access) {
        if (access.is(Opcode.FENCE)) {
            if (!access.syncScope().equals("singlethread")) {
                code.effect(
                        Op.MemoryBarrier,
                        scope(access),
                        semantics(
                                access.ordering().acquires(), access.ordering().releases(), allMemory));
            }
            return null;
        }
        if (access.isAtomic()) {
            return atomic(access);
        }
        SpirvType type = values.typeOf(access.accessType());
        Id pointer = pointer(access, type);
        Id result = null;
        if (access.is(Opcode.LOAD)) {
            result = code.value(Op.Load, type, pointer);
        } else {
            code.effect(Op.Store, pointer, values.value(access.operand(0)));
        }
        StorageClass storage = pointer.type().storage();
        int mask = (access.isVolatile() ? MemoryAccess.Volatile.value() : 0)
                | (storage == StorageClass.Function ? 0 : MemoryAccess.NonPrivatePointer.value());
        if (storage == StorageClass.PhysicalStorageBuffer) {
            code.last().words(mask | MemoryAccess.Aligned.value(), (int)
                    Math.min(access.alignment(), Reflection.LOCAL_GRANULE));
        } else if (mask != 0) {
            code.last().word(mask);
        }
        return result;
    }

    /** Atomics work on integers. Vulkan's strongest order is acquire and release. */
    private @Nullable Id atomic(Instruction access) {
        SpirvType type = values.typeOf(access.accessType());
        SpirvType integer = code.types().integer(type.bits());
        Id pointer = pointer(access, integer);
        Id scope = scope(access);
        boolean acquires = !access.is(Opcode.STORE) && access.ordering().acquires();
        boolean releases = !access.is(Opcode.LOAD) && access.ordering().releases();
        if (access.is(Opcode.CMPXCHG)) {
            boolean failureAcquires = access.failureOrdering().acquires();
            Id expected = values.value(access.operand(1));
            Id old = SpirvAtomics.update(
                    code,
                    Op.AtomicCompareExchange,
                    pointer,
                    scope,
                    semantics(acquires || failureAcquires, releases, allMemory),
                    semantics(failureAcquires, false, allMemory),
                    values.value(access.operand(2)),
                    expected);
            return code.pair(values.typeOf(access), old, code.test(Op.IEqual, old, expected));
        }
        Id semantics = semantics(acquires, releases, allMemory);
        if (access.is(Opcode.STORE)) {
            SpirvAtomics.store(code, pointer, scope, semantics, values.value(access.operand(0), integer));
            return null;
        }
        Id old = access.is(Opcode.LOAD)
                ? SpirvAtomics.update(code, Op.AtomicLoad, pointer, scope, semantics)
                : SpirvAtomics.update(
                        code,
                        Objects.requireNonNull(AtomicAccesses.instruction(access.atomicOperation())),
                        pointer,
                        scope,
                        semantics,
                        values.value(access.operand(1), integer));
        return type == integer ? old : code.value(Op.Bitcast, type, old);
    }

    private Id pointer(Instruction access, SpirvType pointee) {
        Id address = values.value(access.pointer());
        if (address.type().isPointer()) {
            return address;
        }
        if (pointee.bits() < Integer.SIZE) {
            module.requirements()
                    .require(
                            pointee.bits() == Byte.SIZE
                                    ? Capability.StorageBuffer8BitAccess
                                    : Capability.StorageBuffer16BitAccess);
        }
        return code.value(Op.ConvertUToPtr, pointee.pointer(StorageClass.PhysicalStorageBuffer), address);
    }

    private Id scope(Instruction access) {
        Scope scope = switch (AtomicAccesses.scope(access.syncScope())) {
            case Invocation, Subgroup -> Scope.Subgroup;
            case Workgroup -> Scope.Workgroup;
            case Device, CrossDevice -> Scope.Device;
        };
        if (scope != Scope.Workgroup) {
            module.requirements()
                    .require(
                            scope == Scope.Device
                                    ? Capability.VulkanMemoryModelDeviceScope
                                    : Capability.GroupNonUniform);
        }
        return code.constants().of(scope);
    }

    private Id semantics(boolean acquires, boolean releases, int memory) {
        if (!acquires && !releases) {
            return code.constants().of(MemorySemantics.Relaxed);
        }
        MemorySemantics order = !releases
                ? MemorySemantics.Acquire
                : acquires ? MemorySemantics.AcquireRelease : MemorySemantics.Release;
        return code.constants()
                .i32(order.value()
                        | memory
                        | (acquires ? MemorySemantics.MakeVisible.value() : 0)
                        | (releases ? MemorySemantics.MakeAvailable.value() : 0));
    }

    private Id element(Id variable, Id index) {
        SpirvType type = variable.type();
        return code.value(Op.AccessChain, type.pointee().element(0).pointer(type.storage()), variable, index);
    }

    private Id pushConstants() {
        if (pushConstants == null) {
            SpirvType block = code.types()
                    .struct(
                            Collections.nCopies(
                                    kernel.pushedWords(), code.types().i32()),
                            "Arguments",
                            false);
            module.decorate(block.id(), Decoration.Block);
            for (int word = 0; word < kernel.pushedWords(); word++) {
                module.decorateMember(block, word, Decoration.Offset, word * Integer.BYTES);
            }
            pushConstants = refer(code.constants().variable(block, StorageClass.PushConstant, null));
        }
        return pushConstants;
    }

    private Id pool(int number) {
        Id variable = pools[number];
        if (variable == null) {
            ShaderLayout.Pool pool = kernel.pools().get(number);
            variable = pool.isLocal()
                    ? refer(code.constants().variable(array(pool), StorageClass.Workgroup, null))
                    : code.variable(array(pool), null);
            pools[number] = variable;
        }
        return variable;
    }

    private SpirvType array(ShaderLayout.Pool pool) {
        SpirvType element = values.typeOf(pool.element());
        if (pool.sizeIds().isEmpty()) {
            return code.types().array(element, pool.bytes() / pool.elementBytes());
        }
        ConstantTable constants = code.constants();
        Id bytes = constants.i32(pool.bytes());
        for (int id : pool.sizeIds()) {
            bytes = constants.operation(Op.IAdd, bytes.type(), bytes, shared.specialization(id));
        }
        return code.types()
                .array(element, constants.operation(Op.UDiv, bytes.type(), bytes, constants.i32(pool.elementBytes())));
    }

    private Id refer(Id variable) {
        module.references().add(entry.number(), variable);
        return variable;
    }
}
