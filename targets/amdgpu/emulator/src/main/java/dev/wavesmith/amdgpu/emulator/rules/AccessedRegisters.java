package dev.wavesmith.amdgpu.emulator.rules;

import dev.wavesmith.amdgpu.emulator.state.AddressRegisters;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Immediate;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.OperandSpec;
import dev.wavesmith.amdgpu.isa.Register;
import dev.wavesmith.amdgpu.isa.RegisterFile;
import dev.wavesmith.amdgpu.isa.RegisterList;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.Unit;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The registers that an instruction reads and writes, and the other facts that the rules ask for on every step. */
public final class AccessedRegisters {
    static final int LOW_HALF = 1;
    static final int HIGH_HALF = 2;
    static final int BOTH_HALVES = LOW_HALF | HIGH_HALF;

    private static final int OP_SEL_RESULT = 3;

    final GpuInstruction instruction;
    final GpuOpcode opcode;
    final Unit unit;
    final int[] scalarReads;
    final int[] scalarWrites;
    final int[] vectorReads;
    final int[] vectorWrites;

    /** The halves of VGPRs that its operands name, numbered from 0 for the low half of v0. */
    final int[] halfReads;

    final int[] halfWrites;

    /** The scalar registers that a vector instruction reads as a lane mask, EXEC apart. */
    final int[] maskReads;

    /** The halves that a narrow load writes of its result, or that a narrow store reads of its data. */
    final int halves;

    final @Nullable Wait wait;
    final boolean isDpp;
    final boolean isTranscendental;
    final boolean writesExec;
    final boolean writesVcc;
    final boolean hasLiteral;
    final boolean wasRelative;
    private final boolean isRelative;

    private static final class Collector {
        final BitSet scalarReads = new BitSet();
        final BitSet scalarWrites = new BitSet();
        final BitSet vectorReads = new BitSet();
        final BitSet vectorWrites = new BitSet();
        final BitSet halfReads = new BitSet();
        final BitSet halfWrites = new BitSet();
        final BitSet maskReads = new BitSet();
        boolean hasLiteral;

        void add(GpuInstruction part, Target target) {
            GpuOpcode opcode = part.opcode();
            for (int index = 0; index < part.operands().size(); index++) {
                OperandSpec spec = opcode.operand(index);
                GpuOperand operand = part.operand(index);
                if (operand instanceof RegisterList list) {
                    list.registers().forEach(register -> add(register, false));
                } else if (operand instanceof Register register && spec.slot() != Slot.PREVIOUS) {
                    add(register, spec.isResult());
                    if (register.isVector()) {
                        addHalves(part, spec, register);
                    }
                    if (spec.isLaneMask() && !spec.isResult()) {
                        mark(register, maskReads);
                    }
                } else if (operand instanceof Immediate immediate) {
                    hasLiteral |= !InlineConstants.isInline(immediate.bits(), spec.type(), target);
                }
            }
            for (int vgpr : AddressRegisters.rewrittenBy(part)) {
                vectorWrites.set(vgpr);
            }
            if (opcode.readsImplicitly(RegisterFile.VCC, target)) {
                add(target.vcc(), false);
                mark(target.vcc(), maskReads);
            }
            if (opcode.readsImplicitly(RegisterFile.M0, target)) {
                add(Register.M0, false);
            }
            if (opcode.writesImplicitly(RegisterFile.M0)) {
                add(Register.M0, true);
            }
            if (opcode.writesImplicitly(RegisterFile.EXEC)) {
                add(target.exec(), true);
            }
        }

        private void addHalves(GpuInstruction part, OperandSpec spec, Register register) {
            BitSet halves = spec.isResult() ? halfWrites : halfReads;
            if (spec.type().bits() == Short.SIZE && !part.opcode().is(Flag.MIXED)) {
                int bit = spec.isResult() || spec.isTied() ? OP_SEL_RESULT : spec.sourceNumber();
                halves.set(2 * register.index() + (part.get(Field.OP_SEL) >> bit & 1));
            } else {
                halves.set(2 * register.index(), 2 * register.end());
            }
        }

        private void add(Register register, boolean writes) {
            if (register.isVector()) {
                int first = WaveRegisters.vectorIndex(register);
                (writes ? vectorWrites : vectorReads).set(first, first + register.dwords());
            } else {
                mark(register, writes ? scalarWrites : scalarReads);
            }
        }

        private static void mark(Register register, BitSet scalars) {
            switch (register.file()) {
                case SGPR, VCC, TTMP, M0, EXEC, FLAT_SCRATCH, XNACK_MASK -> {
                    int first = WaveRegisters.scalarIndex(register);
                    scalars.set(first, first + register.dwords());
                }
                default -> {}
            }
        }
    }

    /** The footprint of an instruction; {@code wasRelative} says that it stands for a {@code movrel} with M0 added. */
    public AccessedRegisters(GpuInstruction instruction, Target target, boolean wasRelative) {
        this.wasRelative = wasRelative;
        this.instruction = instruction;
        opcode = instruction.opcode();
        unit = opcode.unit();
        Collector collector = new Collector();
        for (GpuInstruction part = instruction; part != null; part = part.second()) {
            collector.add(part, target);
        }
        if (unit == Unit.IMAGE && !target.has(Feature.IMAGE_DIMENSION) && !instruction.isSet(Field.A16)) {
            addSecondCoordinate(collector);
        }
        scalarReads = members(collector.scalarReads);
        scalarWrites = members(collector.scalarWrites);
        vectorReads = members(collector.vectorReads);
        vectorWrites = members(collector.vectorWrites);
        halfReads = members(collector.halfReads);
        halfWrites = members(collector.halfWrites);
        maskReads = members(collector.maskReads);
        hasLiteral = collector.hasLiteral;
        writesExec =
                collector.scalarWrites.get(WaveRegisters.EXEC) || collector.scalarWrites.get(WaveRegisters.EXEC + 1);
        writesVcc = collector.scalarWrites.get(WaveRegisters.VCC) || collector.scalarWrites.get(WaveRegisters.VCC + 1);
        halves = unit.isMemory() ? halvesOf(opcode.name()) : BOTH_HALVES;
        wait = unit == Unit.CONTROL ? Wait.of(opcode, immediate(), target.gpu()) : null;
        isDpp = instruction.encoding() == Encoding.DPP;
        isTranscendental = opcode.is(Flag.TRANSCENDENTAL);
        isRelative = opcode.name().contains("_MOVREL");
    }

    /** Where the encoding does not say how many coordinates there are, the image does, and it is two-dimensional. */
    private void addSecondCoordinate(Collector collector) {
        if (opcode != GpuOpcode.IMAGE_GET_RESINFO && instruction.operand(Slot.ADDRESS) instanceof Register first) {
            collector.vectorReads.set(first.index() + 1);
        }
    }

    private static int halvesOf(String name) {
        if (name.contains("FORMAT")) {
            return BOTH_HALVES;
        }
        if (name.contains("D16_HI")) {
            return HIGH_HALF;
        }
        boolean narrowStore = name.endsWith("STORE_B8") || name.endsWith("STORE_B16");
        return narrowStore || name.contains("D16") ? LOW_HALF : BOTH_HALVES;
    }

    private static int[] members(BitSet set) {
        int[] members = new int[set.cardinality()];
        for (int index = 0, member = -1; index < members.length; index++) {
            member = set.nextSetBit(member + 1);
            members[index] = member;
        }
        return members;
    }

    public GpuInstruction instruction() {
        return instruction;
    }

    /** Whether M0 is added to one of its register numbers, so that its true footprint is known only when it runs. */
    public boolean isRelative() {
        return isRelative;
    }

    /** Whether it is a load that writes LDS. */
    boolean loadsIntoLocal() {
        return unit.isVectorMemory() && (instruction.isSet(Field.LDS) || opcode.is(Flag.READS_M0));
    }

    /** How many addresses an image instruction lists one by one; 0 if it has a tuple or is of another kind. */
    int listedAddresses() {
        return unit == Unit.IMAGE && instruction.operand(Slot.ADDRESS) instanceof RegisterList list
                ? list.registers().size()
                : 0;
    }

    /** Whether an image instruction goes through the sampler, as one that reads the samples of a texel does too. */
    boolean usesSampler() {
        return opcode.is(Flag.SAMPLES) || opcode.is(Flag.GATHERS);
    }

    boolean accessesGds() {
        return unit == Unit.LDS && instruction.isSet(Field.GDS);
    }

    boolean tracesRay() {
        return opcode.is(Flag.IMAGE_RAY) || opcode.is(Flag.IMAGE_RAY_64);
    }

    /** Whether it is a {@code s_waitcnt_depctr} that waits until this field's counter is zero. */
    boolean drains(int field) {
        return opcode == GpuOpcode.S_WAITCNT_DEPCTR && (immediate() & field) == 0;
    }

    /** The constant of a wait or of another instruction that has one. */
    int immediate() {
        for (GpuOperand operand : instruction.operands().reversed()) {
            if (operand instanceof Immediate constant) {
                return (int) constant.bits();
            }
        }
        return 0;
    }
}
