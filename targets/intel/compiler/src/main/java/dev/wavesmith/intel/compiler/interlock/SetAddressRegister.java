package dev.wavesmith.intel.compiler.interlock;

import dev.wavesmith.intel.compiler.mir.KernelBlock;
import dev.wavesmith.intel.compiler.mir.KernelCode;
import dev.wavesmith.intel.compiler.mir.KernelInstruction;
import dev.wavesmith.intel.compiler.mir.KernelPass;
import dev.wavesmith.intel.compiler.mir.MemoryMessages;
import dev.wavesmith.intel.isa.ArchitectureRegister;
import dev.wavesmith.intel.isa.DataType;
import dev.wavesmith.intel.isa.XeOpcode;
import dev.wavesmith.intel.isa.XeOperand;
import java.util.ArrayList;
import java.util.List;

/** Fills the address register for moves that pick their channels, and for messages to scratch memory. */
public final class SetAddressRegister implements KernelPass {
    /** The header's dword that has the offset of the scratch surface's state, and how far up. */
    private static final int SCRATCH_DWORD = 5;

    private static final int SCRATCH_SHIFT = 4;
    private static final int WORDS = 16;

    @Override
    public void run(KernelCode code) {
        boolean hasScratch = code.resources().scratchBytes() > 0;
        for (KernelBlock block : code.blocks()) {
            if (block.instructions().stream().anyMatch(instruction -> instruction.table() != null)) {
                List<KernelInstruction> expanded = new ArrayList<>();
                for (KernelInstruction instruction : block.instructions()) {
                    expand(instruction, hasScratch, expanded);
                }
                block.setInstructions(expanded);
            }
        }
        if (hasScratch) {
            code.entry().instructions().addFirst(nameScratch());
        }
    }

    private static KernelInstruction nameScratch() {
        return KernelInstruction.unmasked(
                XeOpcode.SHR,
                1,
                MemoryMessages.surface(MemoryMessages.SCRATCH_SURFACE),
                MemoryMessages.HEADER.plus(SCRATCH_DWORD * Integer.BYTES),
                XeOperand.immediate(DataType.UW, SCRATCH_SHIFT));
    }

    /** The hardware also follows the addresses of channels that do not run, so those are cleared. */
    private static void expand(KernelInstruction move, boolean hasScratch, List<KernelInstruction> out) {
        if (!(move.table() instanceof XeOperand table)) {
            out.add(move);
            return;
        }
        XeOperand words = XeOperand.of(ArchitectureRegister.ADDRESS, 0, DataType.UW, 1);
        for (KernelInstruction part : move.channels() > WORDS ? List.of(move.half(0), move.half(1)) : List.of(move)) {
            if (part.channels() > 1) {
                out.add(KernelInstruction.unmasked(XeOpcode.MOV, WORDS, words, XeOperand.immediate(DataType.UW, 0)));
            }
            XeOperand start = XeOperand.immediate(DataType.UW, table.address());
            KernelInstruction add = new KernelInstruction(
                    XeOpcode.ADD, part.channels(), words, part.source(0).as(DataType.UW), start);
            add.copyControls(part);
            add.setOrigin(part.origin());
            out.add(add);
            part.setSource(
                    0,
                    XeOperand.of(
                            XeOperand.File.INDIRECT,
                            0,
                            0,
                            DataType.D,
                            part.channels() > 1 ? XeOperand.ADDRESS_PER_ROW : 0));
            out.add(part);
        }
        if (hasScratch && move.channels() > 1) {
            out.add(nameScratch());
        }
    }
}
