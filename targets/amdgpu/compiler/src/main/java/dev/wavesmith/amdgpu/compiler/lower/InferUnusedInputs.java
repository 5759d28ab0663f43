package dev.wavesmith.amdgpu.compiler.lower;

import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.ir.Attribute;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Constant;
import dev.wavesmith.ir.ConstantAggregate;
import dev.wavesmith.ir.ConstantExpression;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalValue;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AddressSpaces;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.pass.ModulePass;
import dev.wavesmith.optimizer.analysis.Address;
import dev.wavesmith.optimizer.interprocedural.CallGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Marks each AMDGPU function with {@code amdgpu-no-*} for the inputs that neither it nor its callees read, so that they
 * take no registers and need not be set up. A call of unknown code needs all of them.
 */
public final class InferUnusedInputs implements ModulePass {
    /** Where the hidden arguments end that only describe the grid; the pointers for runtime services follow. */
    private static final int GRID_ARGUMENT_BYTES = 80;

    /** An input in registers with the intrinsic that reads it, or a hidden argument for a service of the runtime. */
    private enum Need {
        WORKITEM_ID_X(Input.WORKITEM_ID_X, Intrinsic.AMDGCN_WORKITEM_ID_X),
        WORKITEM_ID_Y(Input.WORKITEM_ID_Y, Intrinsic.AMDGCN_WORKITEM_ID_Y),
        WORKITEM_ID_Z(Input.WORKITEM_ID_Z, Intrinsic.AMDGCN_WORKITEM_ID_Z),
        WORKGROUP_ID_X(Input.WORKGROUP_ID_X, Intrinsic.AMDGCN_WORKGROUP_ID_X),
        WORKGROUP_ID_Y(Input.WORKGROUP_ID_Y, Intrinsic.AMDGCN_WORKGROUP_ID_Y),
        WORKGROUP_ID_Z(Input.WORKGROUP_ID_Z, Intrinsic.AMDGCN_WORKGROUP_ID_Z),
        DISPATCH_POINTER(Input.DISPATCH_POINTER, Intrinsic.AMDGCN_DISPATCH_PTR),
        DISPATCH_ID(Input.DISPATCH_ID, Intrinsic.AMDGCN_DISPATCH_ID),
        QUEUE_POINTER(Input.QUEUE_POINTER, Intrinsic.AMDGCN_QUEUE_PTR),
        HIDDEN_ARGUMENTS("amdgpu-no-implicitarg-ptr", Intrinsic.AMDGCN_IMPLICITARG_PTR),
        LDS_KERNEL_ID(Input.LDS_KERNEL_ID, Intrinsic.AMDGCN_LDS_KERNEL_ID),
        HOSTCALL("amdgpu-no-hostcall-ptr", Intrinsic.NONE),
        MULTIGRID_SYNC("amdgpu-no-multigrid-sync-arg", Intrinsic.NONE),
        HEAP("amdgpu-no-heap-ptr", Intrinsic.NONE),
        DEFAULT_QUEUE("amdgpu-no-default-queue", Intrinsic.NONE),
        COMPLETION_ACTION("amdgpu-no-completion-action", Intrinsic.NONE);

        private final String absence;
        private final Intrinsic reader;

        Need(Input input, Intrinsic reader) {
            this(Objects.requireNonNull(input.waiver()), reader);
        }

        Need(String absence, Intrinsic reader) {
            this.absence = absence;
            this.reader = reader;
        }
    }

    private static final List<Need> INPUTS = List.of(Need.values());

    @Override
    public void run(IrModule module) {

        Map<Function, Set<Need>> needs = new HashMap<>();
        for (Function function : new CallGraph(module).calleesFirst()) {
            Set<Need> needed = EnumSet.noneOf(Need.class);
            boolean hasAddresses = function.mayHaveAddressConstants();
            for (Block block : function.blocks()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    if (hasAddresses
                            || instruction.is(Opcode.CALL)
                            || instruction.is(Opcode.ADDRSPACECAST)
                            || testsForPrivate(instruction)) {
                        addNeeds(instruction, needs, needed);
                    }
                }
            }
            if (function.linkage().isInterposable()) {
                needed.addAll(INPUTS);
            }
            needs.put(function, needed);
            List<Attribute> attributes = new ArrayList<>(function.attributes().all());
            for (Need input : INPUTS) {
                if (!needed.contains(input)) {
                    attributes.add(Attribute.string(input.absence, ""));
                }
            }
            function.setAttributeList(function.attributeList().withFunction(AttributeSet.of(attributes)));
        }
    }

    private static void addNeeds(Instruction instruction, Map<Function, Set<Need>> ofCallees, Set<Need> needed) {
        Intrinsic intrinsic = instruction.intrinsic();
        if (instruction.opcode() == Opcode.CALL && !intrinsic.isKnown()) {
            needed.addAll(
                    Objects.<Collection<Need>>requireNonNullElse(ofCallees.get(instruction.calledFunction()), INPUTS));
        } else if (intrinsic.isKnown() && instruction.argumentCount() == 0) {
            boolean readsServices = intrinsic == Intrinsic.AMDGCN_IMPLICITARG_PTR && !readsOnlyGrid(instruction);
            for (Need input : INPUTS) {
                if (input.reader == intrinsic
                        || (readsServices && (input.reader == Intrinsic.NONE || input == Need.QUEUE_POINTER))) {
                    needed.add(input);
                }
            }
        }
        boolean usesQueue = switch (intrinsic) {
            case TRAP, UBSANTRAP, AMDGCN_QUEUE_PTR, AMDGCN_IS_SHARED, AMDGCN_IS_PRIVATE, AMDGCN_ADDRSPACECAST_NONNULL ->
                true;
            default ->
                (instruction.opcode() == Opcode.ADDRSPACECAST && isWindowed(instruction.operand(0)))
                        || testsForPrivate(instruction)
                        || passesList(instruction);
        };
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Constant constant && mayHoldLocalAddress(constant)) {
                usesQueue |= !constant.type().isPointer() || !isWindowed(constant);
                if (!instruction.function().isKernel()) {
                    needed.add(Need.LDS_KERNEL_ID);
                }
            }
        }
        // Older GPUs find the flat windows and the trap handler's queue through one of these.
        if (usesQueue) {
            needed.add(Need.QUEUE_POINTER);
            needed.add(Need.HIDDEN_ARGUMENTS);
        }
    }

    /** A variable number of arguments is passed through a flat pointer to the stack. */
    private static boolean passesList(Instruction call) {
        return call.is(Opcode.CALL) && call.functionType().isVariadic();
    }

    /** A 64-bit atomic through a flat pointer first asks whether that is private. */
    private static boolean testsForPrivate(Instruction atomic) {
        return (atomic.is(Opcode.ATOMICRMW) || atomic.is(Opcode.CMPXCHG))
                && atomic.pointer().type().addressSpace() == AmdgpuSpace.FLAT
                && atomic.module().dataLayout().bits(atomic.operand(1).type()) == Long.SIZE;
    }

    /** Whether a pointer is into memory that flat addresses reach through a window. */
    private static boolean isWindowed(Value pointer) {
        AddressSpaces.Region region = AddressSpaces.AMDGPU.region(pointer);
        return region == AddressSpaces.Region.LOCAL || region == AddressSpaces.Region.PRIVATE;
    }

    private static boolean mayHoldLocalAddress(Constant constant) {
        if (constant instanceof ConstantAggregate aggregate) {
            return aggregate.elements().stream().anyMatch(InferUnusedInputs::mayHoldLocalAddress);
        }
        if (constant instanceof ConstantExpression expression) {
            return (expression.opcode() == Opcode.ADDRSPACECAST && isWindowed(expression.operand(0)))
                    || expression.operands().stream().anyMatch(InferUnusedInputs::mayHoldLocalAddress);
        }
        return constant instanceof GlobalValue && isWindowed(constant);
    }

    private static boolean readsOnlyGrid(Instruction hiddenArguments) {
        DataLayout layout = hiddenArguments.module().dataLayout();
        Deque<Instruction> pending = new ArrayDeque<>(hiddenArguments.users());
        while (!pending.isEmpty()) {
            Instruction user = pending.pop();
            if (user.opcode() == Opcode.GETELEMENTPTR && Address.hasConstantIndices(user)) {
                pending.addAll(user.users());
            } else if (user.opcode() != Opcode.LOAD
                    || Address.of(user.pointer(), layout).offset() + layout.storeSize(user.type())
                            > GRID_ARGUMENT_BYTES) {
                return false;
            }
        }
        return true;
    }
}
