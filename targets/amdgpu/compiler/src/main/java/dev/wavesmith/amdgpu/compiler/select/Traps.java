package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.BARRIER;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ENDPGM;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSG;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SENDMSG_RTN_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_SETHALT;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_TRAP;

import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;

/** Selects traps, by the protocol of HSA's trap handler. Other platforms have none. */
final class Traps extends Selector {
    private static final Bits ABORT = Bits.of(2);
    private static final Bits BREAKPOINT = Bits.of(3);
    private static final Registers QUEUE_POINTER = Registers.sgpr(0, 2);

    // What the handler would do: tell the runtime that a wave of this doorbell's queue has aborted, and halt for good.
    private static final Bits GET_DOORBELL_MESSAGE = Bits.of(128);
    private static final Bits INTERRUPT_MESSAGE = Bits.of(1);
    private static final Bits DOORBELL_MASK = Bits.of(0x3ff);
    private static final Bits WAVE_ABORTED = Bits.of(0x400);
    private static final Bits FATAL_HALT = Bits.of(5);

    Traps(Selection selection) {
        super(selection);
    }

    void breakpoint() {
        if (hasHandler()) {
            builder.emit(S_TRAP, BREAKPOINT);
        }
    }

    void abort() {
        if (!hasHandler()) {
            builder.emit(S_ENDPGM);
        } else if (target.has(Feature.TRAP_NEEDS_QUEUE_POINTER)
                && selection.inputs().has(Input.QUEUE_POINTER)) {
            // This overwrites the scratch descriptor, so nothing that might spill may come between it and the trap.
            builder.append(new MachineInstruction(BARRIER));
            builder.copy(QUEUE_POINTER, selection.inputs().get(Input.QUEUE_POINTER));
            builder.emit(S_TRAP, ABORT).alsoReading(QUEUE_POINTER);
        } else {
            builder.emit(S_TRAP, ABORT);
            if (target.has(Feature.TRAP_IGNORED_BUG)) {
                abortWithoutHandler();
            }
        }
    }

    private boolean hasHandler() {
        return selection.platform().isHsa() && !target.has(Feature.NO_TRAP_HANDLER_MODE);
    }

    private void abortWithoutHandler() {
        Dwords dwords = selection.dwords();
        Operand doorbell = dwords.and(builder.compute(S_SENDMSG_RTN_B32, GET_DOORBELL_MESSAGE), DOORBELL_MASK);
        builder.setM0(dwords.or(doorbell, WAVE_ABORTED));
        builder.emit(S_SENDMSG, INTERRUPT_MESSAGE);
        builder.emit(S_SETHALT, FATAL_HALT);
    }
}
