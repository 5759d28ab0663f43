package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Mode;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.HardwareField;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.memory.DeviceMemory;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Branches, calls, barriers, traps, messages and the hardware registers. */
final class ProgramControl {
    private static final int TRAP_DEBUG = 3;
    /** Traps on exceptions, VSKIP and the like. Bit 23 clamps half-precision overflow, which has a model. */
    private static final int UNMODELLED_MODES = ~(0x7ff | 1 << 23);

    private static final int MESSAGE_DEALLOCATE_VGPRS = 3;
    private static final int HARDWARE_REGISTER_MODE = 1;
    private static final int HARDWARE_REGISTER_APERTURES = 15;
    private static final int HARDWARE_REGISTER_FLAT_SCRATCH_LOW = 20;
    private static final int HARDWARE_REGISTER_FLAT_SCRATCH_HIGH = 21;

    private ProgramControl() {}

    static @Nullable WaveAction of(WaveOperands o) {
        return switch (o.opcode()) {
            // Waits and hints mean something to the rules alone.
            case S_NOP, S_WAITCNT, S_WAITCNT_VSCNT, S_WAITCNT_VMCNT, S_WAITCNT_EXPCNT, S_WAITCNT_LGKMCNT -> _ -> {};
            case S_WAITCNT_DEPCTR, S_DELAY_ALU, S_CLAUSE, S_SET_INST_PREFETCH_DISTANCE, S_VERSION -> _ -> {};
            case S_SLEEP, S_WAKEUP, S_SETPRIO, S_ICACHE_INV, S_INCPERFLEVEL, S_DECPERFLEVEL -> _ -> {};
            case S_WAIT_LOADCNT, S_WAIT_STORECNT, S_WAIT_SAMPLECNT, S_WAIT_BVHCNT, S_WAIT_EXPCNT, S_WAIT_DSCNT ->
                _ -> {};
            case S_WAIT_KMCNT, S_WAIT_LOADCNT_DSCNT, S_WAIT_STORECNT_DSCNT, S_WAIT_IDLE, S_SLEEP_VAR -> _ -> {};
            case S_TTRACEDATA, S_TTRACEDATA_IMM -> _ -> {};

            case S_BRANCH -> branch(o, _ -> true);
            case S_CBRANCH_SCC0 -> branch(o, wave -> !wave.scc());
            case S_CBRANCH_SCC1 -> branch(o, Wave::scc);
            case S_CBRANCH_VCCZ -> branch(o, wave -> wave.vcc() == 0);
            case S_CBRANCH_VCCNZ -> branch(o, wave -> wave.vcc() != 0);
            case S_CBRANCH_EXECZ -> branch(o, wave -> wave.exec() == 0);
            case S_CBRANCH_EXECNZ -> branch(o, wave -> wave.exec() != 0);
            case S_GETPC_B64 -> saveAddress(o.scalarResult(0));
            case S_CALL_B64 -> saveAddress(o.scalarResult(0)).then(branch(o, _ -> true));
            case S_SETPC_B64 -> jump(o.scalar(0), new ScalarResult(Register.NULL, Long.SIZE));
            case S_SWAPPC_B64 -> jump(o.scalar(0), o.scalarResult(0));

            case S_ENDPGM -> wave -> wave.setStatus(Wave.Status.ENDED);
            case S_BARRIER_SIGNAL -> ofWholeGroup(o, wave -> wave.groupBarrier().signal());
            case S_BARRIER_SIGNAL_ISFIRST ->
                ofWholeGroup(o, wave -> wave.setScc(wave.groupBarrier().signal()));
            case S_BARRIER_WAIT -> ofWholeGroup(o, wave -> wave.setStatus(Wave.Status.AT_BARRIER));
            case S_BARRIER -> wave -> wave.setStatus(Wave.Status.AT_BARRIER);
            case S_TRAP -> o.constant(0) == TRAP_DEBUG ? _ -> {} : trap("the kernel trapped");
            case S_SETHALT, S_SENDMSGHALT -> trap("the wave halted");
            case S_CODE_END -> trap("the wave ran into the padding after the code");
            case S_SENDMSG -> message(o);

            case S_ROUND_MODE -> setMode(Mode.ROUNDING_SHIFT, o.constant(0));
            case S_DENORM_MODE -> setMode(Mode.DENORMAL_SHIFT, o.constant(0));
            case S_GETREG_B32 -> getRegister(HardwareField.ofOperand(o.constant(0)), o.scalarResult(0));
            case S_SETREG_B32, S_SETREG_IMM32_B32 -> setRegister(HardwareField.ofOperand(o.constant(0)), o.scalar(1));
            default -> RegisterIndexing.of(o);
        };
    }

    /** Named barriers, and those that M0 picks, have no model. */
    private static WaveAction ofWholeGroup(WaveOperands operands, WaveAction action) {
        if (!(operands.instruction().operand(0) instanceof Immediate barrier) || (short) barrier.bits() != -1) {
            throw Semantics.unsupported();
        }
        return action;
    }

    private static WaveAction branch(WaveOperands operands, Predicate<Wave> isTaken) {
        long distance = (long) Integer.BYTES * (short) operands.constant(0);
        return wave -> {
            if (isTaken.test(wave)) {
                wave.jumpTo(wave.address() + distance);
            }
        };
    }

    private static WaveAction saveAddress(ScalarResult result) {
        return wave -> result.write(wave, wave.codeBase() + wave.address());
    }

    private static WaveAction jump(ScalarSource destination, ScalarResult returnAddress) {
        return wave -> {
            long next = destination.unsigned(wave) - wave.codeBase();
            returnAddress.write(wave, wave.codeBase() + wave.address());
            wave.jumpTo(next);
        };
    }

    private static WaveAction trap(String problem) {
        return _ -> {
            throw new Fault(Fault.Kind.TRAP, problem);
        };
    }

    private static WaveAction message(WaveOperands operands) {
        if (operands.constant(0) != MESSAGE_DEALLOCATE_VGPRS
                || !operands.target().has(Feature.DEALLOCATE_VGPRS)) {
            throw Semantics.unsupported();
        }
        return _ -> {};
    }

    private static WaveAction setMode(int shift, int value) {
        return wave -> wave.setMode(wave.mode().withField(shift, Mode.SETTING_BITS, value));
    }

    private static WaveAction getRegister(HardwareField field, ScalarResult result) {
        if (field.equals(HardwareField.MEMORY_VIOLATION)) {
            // No context switch ever spoils a synchronization.
            return wave -> result.write(wave, 0);
        }
        return wave -> {
            int value = switch (field.register()) {
                case HARDWARE_REGISTER_MODE -> wave.mode().bits();
                case HARDWARE_REGISTER_APERTURES -> DeviceMemory.LOCAL_APERTURE | DeviceMemory.PRIVATE_APERTURE >>> 16;
                case HARDWARE_REGISTER_FLAT_SCRATCH_LOW -> wave.scalar(WaveRegisters.FLAT_SCRATCH);
                case HARDWARE_REGISTER_FLAT_SCRATCH_HIGH -> wave.scalar(WaveRegisters.FLAT_SCRATCH + 1);
                default -> throw Semantics.unsupported();
            };
            result.write(
                    wave, BitFields.extract(Integer.toUnsignedLong(value), field.firstBit(), field.width(), false));
        };
    }

    private static WaveAction setRegister(HardwareField field, ScalarSource source) {
        if (field.equals(HardwareField.MEMORY_VIOLATION)) {
            return _ -> {};
        }
        return wave -> {
            int value = (int) source.unsigned(wave);
            switch (field.register()) {
                case HARDWARE_REGISTER_MODE -> {
                    Mode mode = wave.mode().withField(field.firstBit(), field.width(), value);
                    if (((mode.bits() ^ wave.mode().bits()) & UNMODELLED_MODES) != 0) {
                        throw Semantics.unsupported();
                    }
                    wave.setMode(mode);
                }
                case HARDWARE_REGISTER_FLAT_SCRATCH_LOW -> wave.setScalar(WaveRegisters.FLAT_SCRATCH, value);
                case HARDWARE_REGISTER_FLAT_SCRATCH_HIGH -> wave.setScalar(WaveRegisters.FLAT_SCRATCH + 1, value);
                default -> throw Semantics.unsupported();
            }
        };
    }
}
