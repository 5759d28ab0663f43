package dev.wavesmith.amdgpu.compiler.frame;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADDC_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_I32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ADD_U32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_LSHR_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_MOV_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETREG_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.KernelInputs;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.compiler.mir.Units;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.amdgpu.isa.Target;
import java.util.ArrayList;
import java.util.List;

/** The code with which a kernel or a shader turns its inputs into a stack: s32, FLAT_SCRATCH and the descriptor. */
final class EntryPrologue {
    /** Where FLAT_SCRATCH holds an offset, it counts units of 256 bytes. */
    private static final Bits OFFSET_UNIT_SHIFT = Bits.of(8);

    private static final Registers FLAT_SCRATCH = new Registers(Bank.SGPR, Units.FLAT_SCRATCH, 2);

    private final MachineFunction function;
    private final KernelInputs inputs;
    private final List<MachineInstruction> code = new ArrayList<>();

    EntryPrologue(MachineFunction function) {
        this.function = function;
        this.inputs = function.inputs();
    }

    List<MachineInstruction> code() {
        if (function.frame().needsStackPointer()) {
            add(S_MOV_B32, Convention.STACK_POINTER, AddFrame.stackStep(function));
        }
        if (inputs.has(Input.FLAT_SCRATCH_INIT)) {
            setFlatScratch(inputs.registers(Input.FLAT_SCRATCH_INIT));
        }
        if (function.frame().usesScratch() && inputs.has(Input.SCRATCH_DESCRIPTOR)) {
            addWaveOffset(Convention.SCRATCH_DESCRIPTOR, Convention.SCRATCH_DESCRIPTOR);
        }
        return code;
    }

    private void setFlatScratch(Registers initial) {
        Target target = function.target();
        if (target.has(Feature.FLAT_SCRATCH_IN_HARDWARE_REGISTER)) {
            addWaveOffset(initial, initial);
            add(S_SETREG_B32, Bits.of(HardwareField.FLAT_SCRATCH_LOW.operand()), initial.dword(0));
            add(S_SETREG_B32, Bits.of(HardwareField.FLAT_SCRATCH_HIGH.operand()), initial.dword(1));
        } else if (target.has(Feature.FLAT_SCRATCH_IS_POINTER)) {
            addWaveOffset(FLAT_SCRATCH, initial);
        } else {
            add(S_MOV_B32, FLAT_SCRATCH.dword(0), initial.dword(1));
            add(S_ADD_I32, initial.dword(0), initial.dword(0), inputs.registers(Input.SCRATCH_WAVE_OFFSET));
            add(S_LSHR_B32, FLAT_SCRATCH.dword(1), initial.dword(0), OFFSET_UNIT_SHIFT);
        }
    }

    private void addWaveOffset(Registers sum, Registers address) {
        add(S_ADD_U32, sum.dword(0), address.dword(0), inputs.registers(Input.SCRATCH_WAVE_OFFSET));
        add(S_ADDC_U32, sum.dword(1), address.dword(1), Bits.ZERO);
    }

    private void add(GpuOpcode opcode, Operand... operands) {
        code.add(new MachineInstruction(opcode, operands));
    }
}
