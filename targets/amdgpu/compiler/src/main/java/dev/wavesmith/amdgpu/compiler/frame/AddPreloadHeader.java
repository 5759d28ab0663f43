package dev.wavesmith.amdgpu.compiler.frame;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_NOP;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_WAITCNT;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.KernelInputs;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.MachinePass;
import dev.wavesmith.amdgpu.compiler.mir.MemoryOpcodes;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.WaitCounts;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts 256 bytes before a kernel with preloaded arguments. Firmware that preloads starts the kernel behind them; older
 * firmware runs them, so they load the same registers.
 *
 * <p>Runs last, since the size must be exact.
 */
public final class AddPreloadHeader implements MachinePass {
    private static final int HEADER_BYTES = 256;
    private static final int LOAD_BYTES = 8;

    @Override
    public void run(MachineFunction function) {
        KernelInputs inputs = function.inputs();
        if (inputs.preloadedDwords() == 0) {
            return;
        }
        List<MachineInstruction> header = new ArrayList<>();
        for (int dword = 0, count; dword < inputs.preloadedDwords(); dword += count) {
            int first = inputs.preloaded(dword).unit();
            count = Integer.highestOneBit(inputs.preloadedDwords() - dword);
            while (first % Bank.SGPR.alignment(count, function.target()) != 0) {
                count /= 2;
            }
            header.add(new MachineInstruction(
                            MemoryOpcodes.scalarLoad(count),
                            new Registers(Bank.SGPR, first, count),
                            inputs.registers(Input.KERNARG_POINTER),
                            OFF)
                    .set(Field.OFFSET, dword * Integer.BYTES));
        }
        int loadBytes = header.size() * LOAD_BYTES;
        header.add(new MachineInstruction(
                S_WAITCNT,
                Bits.of(new WaitCounts(0, 0, 0).pack(function.target().gpu()))));
        for (int size = loadBytes + Integer.BYTES; size < HEADER_BYTES; size += Integer.BYTES) {
            header.add(new MachineInstruction(S_NOP, Bits.ZERO));
        }
        function.entry().instructions().addAll(0, header);
    }
}
