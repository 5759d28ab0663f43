package dev.wavesmith.amdgpu.compiler.frame;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_READLANE_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_WRITELANE_B32;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineBlock;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MaskOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The prologue and epilogue of a callable function. They keep the registers that its caller expects back, VGPRs in
 * the frame and SGPRs in lanes of a VGPR, and move the stack pointer if anything will use the stack beyond the frame.
 * A VGPR that holds SGPRs is written in inactive lanes too, so all its lanes are saved, whichever register it is.
 */
final class CalleeFrame {
    private final MachineFunction function;
    private final Target target;
    private final BitSet written = new BitSet();
    private final List<Registers> wholeWave;
    private final List<Registers> vgprs = new ArrayList<>();
    private final List<Registers> inactiveOnly = new ArrayList<>();
    private final List<Registers> sgprs = new ArrayList<>();

    /** The return, or the chain calls. */
    private final Set<MachineInstruction> exits = new HashSet<>();

    private final int firstSaveLanes;
    private final int saveArea;

    CalleeFrame(MachineFunction function) {
        this.function = function;
        this.target = function.target();
        this.wholeWave = function.frame().wholeWaveRegisters();
        wholeWave.addAll(function.frame().wholeWaveTemporaries());
        findWrittenRegisters();
        for (int unit = written.nextSetBit(0); unit >= 0; unit = written.nextSetBit(unit + 1)) {
            Registers register = new Registers(function.bank(unit), unit, 1);
            if (mustPreserve(register)) {
                (register.isVector() ? vgprs : sgprs).add(register);
            } else if (runsInAllLanes() && register.bank() == Bank.VGPR && !wholeWave.contains(register)) {
                inactiveOnly.add(register);
            }
        }
        firstSaveLanes = wholeWave.size();
        for (int lanes = 0; lanes < sgprs.size(); lanes += target.waveSize()) {
            wholeWave.add(unusedVgpr());
        }
        if (runsInAllLanes()) {
            wholeWave.addAll(vgprs);
            vgprs.clear();
        }
        int saved = inAllLanes().size() + inactiveOnly.size() + vgprs.size();
        saveArea = saved == 0 ? 0 : function.frame().allocate(saved * Integer.BYTES, Integer.BYTES);
    }

    /** Its caller expects the inactive lanes of every VGPR back. */
    private boolean runsInAllLanes() {
        return convention() == CallingConvention.AMDGPU_GFX_WHOLE_WAVE;
    }

    private CallingConvention convention() {
        return function.function().callingConvention();
    }

    private List<Registers> inAllLanes() {
        List<Registers> saved = new ArrayList<>(wholeWave);
        saved.removeIf(register -> convention().isChain() && register.unit() < Convention.FIRST_CHAIN_VGPR.unit());
        return saved;
    }

    private void findWrittenRegisters() {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                for (int index = 0; index < instruction.resultCount(); index++) {
                    if (instruction.operand(index) instanceof Registers result) {
                        written.set(result.unit(), result.end());
                    }
                }
                GpuOpcode opcode = instruction.opcode();
                if (opcode == GpuOpcode.RETURN || opcode == GpuOpcode.CHAIN || opcode == GpuOpcode.CHAIN_WITH_VGPRS) {
                    exits.add(instruction);
                }
                if (instruction.is(Flag.CALL)) {
                    markClobbered(requireNonNull(instruction.origin()).callingConvention());
                }
            }
        }
        if (function.frame().needsStackPointer()) {
            written.set(Convention.FRAME_POINTER.unit());
        }
    }

    /** A callee of another convention may clobber what this function has to preserve. */
    private void markClobbered(CallingConvention convention) {
        boolean keepsVgprs = runsInAllLanes() || convention() == CallingConvention.AMDGPU_CS_CHAIN_PRESERVE;
        for (int unit = Units.FIRST_VGPR; keepsVgprs && unit < Units.FIRST_AGPR; unit++) {
            if (!Convention.isPreserved(unit, convention, target)) {
                written.set(unit);
            }
        }
        for (int unit = 0; unit < target.capacities().addressableSgprs(); unit++) {
            if (!Convention.isPreserved(unit, convention, target) && !Convention.isReserved(unit, function)) {
                written.set(unit);
            }
        }
    }

    private boolean mustPreserve(Registers register) {
        return (register.equals(Convention.FRAME_POINTER) && !convention().isChain())
                || (Convention.isPreserved(register.unit(), function.function().callingConvention(), target)
                        && !register.equals(Convention.STACK_POINTER)
                        && !wholeWave.contains(register)
                        && !isResult(register));
    }

    private boolean isResult(Registers register) {
        for (MachineInstruction exit : exits) {
            if (exit.reads(register)) {
                return true;
            }
        }
        return false;
    }

    private Registers unusedVgpr() {
        for (int unit = Units.FIRST_VGPR; unit < Units.FIRST_AGPR; unit++) {
            Registers register = new Registers(Bank.VGPR, unit, 1);
            boolean survives =
                    !function.frame().hasCalls() || Convention.isPreserved(unit, CallingConvention.C, target);
            if (survives && !written.get(unit) && !wholeWave.contains(register) && !isRead(register)) {
                return register;
            }
        }
        throw function.function()
                .error("function '" + function.function().name() + "' has no VGPR left to save SGPRs in");
    }

    private boolean isRead(Registers register) {
        for (MachineBlock block : function.blocks()) {
            for (MachineInstruction instruction : block.code()) {
                if (instruction.reads(register)) {
                    return true;
                }
            }
        }
        return false;
    }

    void insert() {
        List<MachineInstruction> prologue = new ArrayList<>();
        if (convention().isChain() && function.frame().usesScratch()) {
            prologue.add(new MachineInstruction(S_MOV_B32, Convention.STACK_POINTER, Bits.ZERO));
            if (Convention.usesScratchDescriptor(target)) {
                List<MachineInstruction> entry = function.entry().instructions();
                entry.addAll(
                        ScratchDescriptor.afterInputCopies(entry),
                        ScratchAccess.moveDescriptor(Convention.SCRATCH_DESCRIPTOR, Convention.CHAIN_DESCRIPTOR));
            }
        }
        transferVgprs(true, prologue);
        transferSgprs(true, prologue);
        if (function.frame().needsStackPointer()) {
            prologue.add(new MachineInstruction(S_MOV_B32, Convention.FRAME_POINTER, Convention.STACK_POINTER));
            moveStackPointer(AddFrame.stackStep(function), prologue);
        }
        function.entry().instructions().addAll(0, prologue);
        for (MachineBlock block : function.blocks()) {
            for (int index = block.instructions().size() - 1; index >= 0; index--) {
                if (exits.contains(block.instructions().get(index))) {
                    block.instructions().addAll(index, epilogue());
                }
            }
        }
    }

    private List<MachineInstruction> epilogue() {
        List<MachineInstruction> epilogue = new ArrayList<>();
        if (function.frame().needsStackPointer()) {
            epilogue.add(new MachineInstruction(S_MOV_B32, Convention.STACK_POINTER, Convention.FRAME_POINTER));
        }
        transferSgprs(false, epilogue);
        transferVgprs(false, epilogue);
        return epilogue;
    }

    private void transferSgprs(boolean saves, List<MachineInstruction> code) {
        for (int index = 0; index < sgprs.size(); index++) {
            Registers lanes = wholeWave.get(firstSaveLanes + index / target.waveSize());
            Bits lane = Bits.of(index % target.waveSize());
            code.add(
                    saves
                            ? new MachineInstruction(V_WRITELANE_B32, lanes, sgprs.get(index), lane, lanes)
                            : new MachineInstruction(V_READLANE_B32, sgprs.get(index), lanes, lane));
        }
    }

    /** If the save area is out of an offset's reach, the stack pointer goes there and back. */
    private void transferVgprs(boolean saves, List<MachineInstruction> code) {
        int detour = ScratchAccess.fits(function.frame().size(), target) ? 0 : saveArea;
        int offset = saveArea - detour;
        moveStackPointer(Bits.of(detour * Convention.stackScale(target)), code);
        MaskOpcodes masks = MaskOpcodes.of(target);
        for (boolean takesActive : new boolean[] {true, false}) {
            List<Registers> registers = takesActive ? inAllLanes() : inactiveOnly;
            if (!registers.isEmpty()) {
                code.add(new MachineInstruction(
                        takesActive ? masks.orSaveExec() : masks.xorSaveExec(), Registers.vcc(target), Bits.ALL_ONES));
                transfer(saves, registers, offset, code);
                code.add(new MachineInstruction(masks.move(), Registers.exec(target), Registers.vcc(target)));
                offset += registers.size() * Integer.BYTES;
            }
        }
        transfer(saves, vgprs, offset, code);
        moveStackPointer(Bits.of(-detour * Convention.stackScale(target)), code);
    }

    private void transfer(boolean saves, List<Registers> registers, int firstOffset, List<MachineInstruction> code) {
        for (int index = 0; index < registers.size(); index++) {
            int offset = firstOffset + index * Integer.BYTES;
            MachineInstruction access =
                    ScratchAccess.spill(saves, registers.get(index), OFF, Convention.STACK_POINTER, offset, target);
            if (convention().isChain() && access.unit() == Unit.BUFFER) {
                access.setOperand(access.opcode().operandIndex(Slot.BASE), Convention.CHAIN_DESCRIPTOR);
            }
            code.add(access.setMemory(AccessedMemory.in(AmdgpuSpace.PRIVATE, AccessedMemory.Kind.ORDERED)));
        }
    }

    private static void moveStackPointer(Bits distance, List<MachineInstruction> code) {
        if (!distance.equals(Bits.ZERO)) {
            code.add(new MachineInstruction(S_ADD_I32, Convention.STACK_POINTER, Convention.STACK_POINTER, distance));
        }
    }
}
