package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;

/** From gfx11 on, a read of an attribute may write its VGPR while earlier instructions still use it. */
final class AttributeReadHazards {
    private static final int VALU_RESULTS = 0xf000;
    private static final int MEMORY_SOURCES = 0x001c;
    private static final int NO_LIMIT = 15;

    private final boolean hasSourceField;

    /** LLVM 22 counts along only one of the paths into a block, so its count can be too high. */
    private final boolean isStrict;

    /** By VGPR: the number, from 1, of the last VALU instruction that used it. */
    private final long[] user = new long[WaveRegisters.VECTORS];

    private final BitSet usedByMemory = new BitSet();
    private long valus;
    private long finished;
    private long lastTranscendental;

    AttributeReadHazards(Target target, boolean isStrict) {
        this.isStrict = isStrict;
        hasSourceField = Wait.splitsCounters(target.gpu());
    }

    void issue(AccessedRegisters instruction) {
        Unit unit = instruction.unit;
        if (unit == Unit.LDS_DIRECT) {
            check(instruction);
        } else if (unit == Unit.VALU) {
            valus++;
            lastTranscendental = instruction.isTranscendental ? valus : lastTranscendental;
            for (int register : instruction.vectorReads) {
                user[register] = valus;
            }
            for (int register : instruction.vectorWrites) {
                user[register] = valus;
            }
        } else if (unit == Unit.LDS || unit.isVectorMemory()) {
            finished = valus;
            for (int register : instruction.vectorReads) {
                usedByMemory.set(register);
            }
        } else if (unit == Unit.EXPORT || instruction.drains(VALU_RESULTS)) {
            finished = valus;
        }
        Wait wait = instruction.wait;
        if (unit == Unit.VALU
                || unit == Unit.EXPORT
                || instruction.drains(MEMORY_SOURCES)
                || (wait != null && wait.loads() == 0 && wait.local() == 0)) {
            usedByMemory.clear();
        }
    }

    private void check(AccessedRegisters read) {
        int register = read.vectorWrites[0];
        int allowed = read.instruction.get(Field.WAIT_VDST);
        long since = valus - user[register];
        finished = allowed == 0 ? valus : finished;
        if (isStrict
                && user[register] > finished
                && since < NO_LIMIT
                && (since < allowed || lastTranscendental >= user[register])) {
            throw Rules.hazard("an attribute overwrites v" + register + " while a VALU instruction may still use it");
        }
        if (hasSourceField && !read.instruction.isSet(Field.WAIT_VSRC)) {
            usedByMemory.clear();
        }
        if (usedByMemory.get(register)) {
            throw Rules.hazard("an attribute overwrites v" + register + " before a memory instruction has read it");
        }
    }
}
