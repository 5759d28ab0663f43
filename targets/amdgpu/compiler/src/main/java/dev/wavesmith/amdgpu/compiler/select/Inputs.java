package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_AND_B32;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.abi.KernelArguments;
import dev.wavesmith.amdgpu.compiler.abi.Platform;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.KernelInputs;
import dev.wavesmith.amdgpu.compiler.mir.LaneMode;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.internal.Marker;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The values that a function finds in registers when it starts. Which registers a kernel's are in depends on whether
 * it needs flat scratch, so they are virtual until selection is over, and then copied in at the top.
 */
final class Inputs extends Selector {
    private static final int WORKITEM_ID_MASK = (1 << Convention.WORKITEM_ID_BITS) - 1;
    private static final List<Input> WORKITEM_IDS =
            List.of(Input.WORKITEM_ID_X, Input.WORKITEM_ID_Y, Input.WORKITEM_ID_Z);

    private final Function function;
    private final Map<Input, Registers> used = new EnumMap<>(Input.class);
    private final List<MachineInstruction> copies = new ArrayList<>();
    private final List<MachineInstruction> opening = new ArrayList<>();
    private final int implicitOffset;
    private final List<Registers> preloaded = new ArrayList<>();

    Inputs(Selection selection) {
        super(selection);
        function = selection.function();
        implicitOffset = function.isKernel()
                ? KernelArguments.of(function, selection.platform()).implicitOffset()
                : 0;
    }

    /** Asks for a kernel's leading {@code inreg} arguments in SGPRs, as many as are sure to fit. */
    void preloadArguments() {
        if (!target.has(Feature.KERNARG_PRELOAD) || !selection.platform().isHsa()) {
            return;
        }
        int room = KernelInputs.roomToPreload(requested(true));
        for (KernelArguments.ArgumentSlot slot :
                KernelArguments.of(function, selection.platform()).slots()) {
            int end = Math.ceilDiv(slot.offset() + slot.size(), Integer.BYTES);
            if (!slot.argument().attributes().has(Marker.INREG) || slot.isByReference() || end > room) {
                return;
            }
            while (preloaded.size() < end) {
                preloaded.add(builder.newRegisters(Bank.SGPR, 1));
            }
        }
    }

    /** The register that holds the dword at a pointer from the start, or null. */
    @Nullable
    Registers preloaded(Pointer pointer) {
        long dword = pointer.offset() / Integer.BYTES;
        boolean isThere = pointer.offset() % Integer.BYTES == 0 && dword >= 0 && dword < preloaded.size();
        return isThere && pointer.base().is(Intrinsic.AMDGCN_KERNARG_SEGMENT_PTR) ? preloaded.get((int) dword) : null;
    }

    /** A copy of a register as it is on entry. */
    Registers receive(Registers physical) {
        Registers copy = builder.newRegisters(physical.bank(), physical.dwords());
        copies.add(new MachineInstruction(COPY, copy, physical));
        return copy;
    }

    /** The SGPR that a dword of an argument arrives in. */
    Registers arrivalOf(Operand dword) {
        for (MachineInstruction copy : copies) {
            if (copy.operand(0).equals(dword) && !copy.registers(1).isVector()) {
                return copy.registers(1);
            }
        }
        throw builder.error("the count of lanes must be an inreg argument");
    }

    /** Makes the copy of an argument keep its inactive lanes too. */
    void receiveInAllLanes(Operand dword) {
        for (MachineInstruction copy : copies) {
            if (copy.operand(0).equals(dword)) {
                copy.setLaneMode(LaneMode.WAVE);
            }
        }
    }

    /** Adds an instruction ahead of the copies, which need EXEC set. */
    void startWith(MachineInstruction instruction) {
        opening.add(instruction);
    }

    /** Switches all lanes on, and returns those that were. */
    Registers startWholeWave() {
        Registers active = builder.newMask();
        startWith(new MachineInstruction(selection.masks().orSaveExec(), active, Bits.ALL_ONES));
        return active;
    }

    int implicitOffset() {
        return implicitOffset;
    }

    static boolean isWaived(Input input, AttributeSet attributes) {
        return input.waiver() != null && attributes.has(input.waiver());
    }

    /** Whether the function has an input at all. */
    boolean has(Input input) {
        return !isWaived(input, function.attributes())
                && (function.isKernel()
                        || (!function.callingConvention().isShader()
                                && Convention.passesInputs(function.callingConvention())));
    }

    Operand get(Input input) {
        if (input == Input.LDS_KERNEL_ID && function.isKernel()) {
            MetadataNode id = function.metadata("llvm.amdgcn.lds.kernel.id");
            return id == null ? OFF : Bits.of((int) id.integer(0, 0));
        }
        if (isArchitected(input)) {
            return architectedId(input);
        }
        if (function.callingConvention().isShader()) {
            throw builder.error(
                    "a shader gets no " + input.name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        Bank bank = input.kind() == Input.Kind.VECTOR ? Bank.VGPR : Bank.SGPR;
        return used.computeIfAbsent(input, _ -> builder.newRegisters(bank, input.dwords()));
    }

    /** Whether every function finds an input in the same registers, so that a call need not pass it. */
    boolean isArchitected(Input input) {
        return target.has(Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS)
                && (input == Input.WORKGROUP_ID_X || input == Input.WORKGROUP_ID_Y || input == Input.WORKGROUP_ID_Z);
    }

    private Operand architectedId(Input id) {
        Registers word = builder.newRegisters(Bank.SGPR, 1);
        builder.copy(
                word,
                id == Input.WORKGROUP_ID_X ? Convention.ARCHITECTED_GROUP_X : Convention.ARCHITECTED_GROUP_Y_AND_Z);
        return switch (id) {
            case WORKGROUP_ID_Y -> selection.dwords().field(word, 0, Short.SIZE, false);
            case WORKGROUP_ID_Z -> selection.dwords().shift(Opcode.LSHR, word, Bits.of(Short.SIZE));
            default -> word;
        };
    }

    Operand implicitArgumentPointer() {
        return values.join(selection.dwords().addWide(Values.split(get(Input.KERNARG_POINTER), 2), implicitOffset));
    }

    private boolean hasPackedIds() {
        return !function.isKernel() || target.has(Feature.PACKED_WORKITEM_IDS);
    }

    Operand workItemId(int dimension) {
        if (selection.limits().maxWorkItemId(dimension) == 0) {
            return Bits.ZERO;
        }
        Operand own = get(WORKITEM_IDS.get(hasPackedIds() ? 0 : dimension));
        if (!hasPackedIds() || (dimension == 0 && isAlwaysZero(1) && isAlwaysZero(2))) {
            return own;
        }
        used.putIfAbsent(WORKITEM_IDS.get(dimension), builder.newRegisters(Bank.VGPR, 1));
        return dimension == 0
                ? builder.compute(V_AND_B32, Bits.of(WORKITEM_ID_MASK), own)
                : selection
                        .dwords()
                        .field(own, dimension * Convention.WORKITEM_ID_BITS, Convention.WORKITEM_ID_BITS, false);
    }

    /** The hardware leaves zero in the field of an id that a kernel does not ask for. */
    private boolean isAlwaysZero(int dimension) {
        return function.isKernel()
                && (selection.limits().maxWorkItemId(dimension) == 0
                        || function.attributes()
                                .has(requireNonNull(WORKITEM_IDS.get(dimension).waiver())));
    }

    /** The ids that a callee wants, in one register; {@link Absent#OFF} if it wants none. */
    Operand packedIds(AttributeSet callee) {
        Operand[] fields = new Operand[WORKITEM_IDS.size()];
        boolean isWanted = false;
        for (int dimension = fields.length - 1; dimension >= 0; dimension--) {
            Input id = WORKITEM_IDS.get(dimension);
            boolean wantsThis = has(id) && !isWaived(id, callee);
            isWanted |= wantsThis;
            Operand own = wantsThis && !hasPackedIds() ? workItemId(dimension) : Bits.ZERO;
            fields[dimension] =
                    selection.dwords().shift(Opcode.SHL, own, Bits.of(dimension * Convention.WORKITEM_ID_BITS));
        }
        if (!isWanted) {
            return OFF;
        }
        Dwords dwords = selection.dwords();
        return hasPackedIds() ? get(Input.WORKITEM_ID_X) : dwords.or(dwords.or(fields[0], fields[1]), fields[2]);
    }

    /** Decides the kernel's inputs, and opens the entry block with their copies: SGPRs first, highest first. */
    void bind() {
        MachineFunction machine = selection.machineFunction();
        if (function.isKernel()) {
            boolean mayUseFlatScratch = machine.frame().hasCalls() || builder.hasFlatAccess();
            machine.setInputs(KernelInputs.of(requested(mayUseFlatScratch), preloaded.size(), target));
        }
        for (int dword = 0; dword < preloaded.size(); dword++) {
            copies.add(new MachineInstruction(
                    COPY, preloaded.get(dword), machine.inputs().preloaded(dword)));
        }
        for (Map.Entry<Input, Registers> input : used.entrySet()) {
            Registers physical =
                    function.isKernel() ? machine.inputs().registers(input.getKey()) : Convention.input(input.getKey());
            copies.add(new MachineInstruction(COPY, input.getValue(), requireNonNull(physical)));
        }
        copies.sort((left, right) -> {
            int byBank = left.registers(1).bank().compareTo(right.registers(1).bank());
            return byBank != 0
                    ? byBank
                    : right.registers(1).unit() - left.registers(1).unit();
        });
        machine.entry().instructions().addAll(0, copies);
        machine.entry().instructions().addAll(0, opening);
    }

    private Set<Input> requested(boolean mayUseFlatScratch) {
        Set<Input> inputs = EnumSet.of(Input.WORKITEM_ID_X, Input.WORKGROUP_ID_X);
        inputs.addAll(used.keySet());
        for (Input input : Input.values()) {
            boolean isWanted = switch (input) {
                case SCRATCH_DESCRIPTOR ->
                    Convention.usesScratchDescriptor(target)
                            && (selection.platform().isHsa()
                                    || selection.platform().os() == Platform.Os.MESA);
                case SCRATCH_WAVE_OFFSET -> !target.has(Feature.ARCHITECTED_FLAT_SCRATCH);
                case FLAT_SCRATCH_INIT ->
                    Convention.usesScratchDescriptor(target)
                            && mayUseFlatScratch
                            && target.has(Feature.FLAT_INSTRUCTIONS);
                case KERNARG_POINTER ->
                    KernelArguments.of(function, selection.platform()).size() > 0;
                case LDS_KERNEL_ID -> false;
                case WORKITEM_ID_Y, WORKITEM_ID_Z -> selection.limits().maxWorkItemId(WORKITEM_IDS.indexOf(input)) > 0;
                default -> true;
            };
            if (isWanted && has(input)) {
                inputs.add(input);
            }
        }
        if (target.has(Feature.FLAT_SCRATCH_MODE)) {
            inputs.add(Input.FLAT_SCRATCH_INIT); // Whether anything spills is not known yet.
        }
        if (inputs.contains(Input.WORKITEM_ID_Z)) {
            inputs.add(Input.WORKITEM_ID_Y);
        }
        return inputs;
    }
}
