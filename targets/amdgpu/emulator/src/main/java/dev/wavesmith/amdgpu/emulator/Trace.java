package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.syntax.Printer;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Writes a line for each instruction that a wave executes, with the values that it left in its results. */
public final class Trace implements Observer {
    private static final int LANES_SHOWN = 8;

    private final Consumer<String> lines;

    public Trace(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void after(long address, GpuInstruction instruction, Wave wave) {
        StringBuilder line = new StringBuilder();
        line.append('[').append(wave.group()).append('/').append(wave.number()).append("] ");
        line.append(Long.toHexString(address)).append(": ").append(new Printer(wave.target()).print(instruction));
        for (GpuInstruction part = instruction; part != null; part = part.second()) {
            appendResults(line, part, wave);
        }
        lines.accept(line.toString());
    }

    private static void appendResults(StringBuilder line, GpuInstruction instruction, Wave wave) {
        for (int index = 0; index < instruction.opcode().resultCount(); index++) {
            if (instruction.operand(index) instanceof Register register && register.file() != RegisterFile.NULL) {
                line.append(" ; =");
                appendRegister(line, register, wave);
            }
        }
        if (instruction.opcode().is(Flag.WRITES_SCC)) {
            line.append(" ; scc=").append(wave.scc() ? 1 : 0);
        }
        if (instruction.opcode().is(Flag.WRITES_EXEC)) {
            line.append(" ; exec=").append(Long.toHexString(wave.exec()));
        }
    }

    /** Shows the dwords low to high, and for vector registers the first few active lanes. */
    private static void appendRegister(StringBuilder line, Register register, Wave wave) {
        HexFormat hex = HexFormat.of();
        if (!register.isVector()) {
            for (int dword = 0; dword < register.dwords(); dword++) {
                line.append(' ').append(hex.toHexDigits(wave.scalar(WaveRegisters.scalarIndex(register) + dword)));
            }
            return;
        }
        long lanes = wave.exec();
        for (int shown = 0; shown < LANES_SHOWN && lanes != 0; shown++, lanes &= lanes - 1) {
            int lane = Long.numberOfTrailingZeros(lanes);
            line.append(' ').append(lane);
            for (int dword = 0; dword < register.dwords(); dword++) {
                line.append(dword == 0 ? ':' : ',')
                        .append(hex.toHexDigits(wave.vector(WaveRegisters.vectorIndex(register) + dword)[lane]));
            }
        }
    }
}
