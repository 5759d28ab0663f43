package dev.wavesmith.amdgpu.compiler.combine;

import static dev.wavesmith.amdgpu.isa.GpuOpcode.COPY;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CNDMASK_B32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_PK_BF16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_CVT_PK_F16_F32;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_FMA_MIXHI_F16;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.V_PERM_B32;

import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.InlineConstants;
import dev.wavesmith.amdgpu.isa.Slot;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.ValueType;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes two 16-bit values side by side in the first place, where an instruction packs them: by converting or loading. */
final class HalfPairs {
    private final Combining code;
    private final Target target;

    /** Where ECC may be on, a load of one half clears the other. */
    private final boolean loadsHalves;

    /** Simplifies a new shuffle. */
    private final Consumer<MachineInstruction> shuffles;

    /** The last conversion that a store took alone, or null. */
    private @Nullable Registers stored;

    HalfPairs(Combining code, Consumer<MachineInstruction> shuffles) {
        this.shuffles = shuffles;
        this.code = code;
        target = code.target();
        loadsHalves = target.has(Feature.D16_MEMORY) && !target.sramEcc().mayBeOn();
    }

    /** Takes an instruction that joins the low halves of two registers. */
    void apply(MachineInstruction pack, Registers low, Registers high) {
        MachineInstruction lower = code.producer(low);
        MachineInstruction upper = code.producer(high);
        if (upper == null) {
            return;
        }
        GpuOpcode both = lower != null && lower.opcode() == upper.opcode() ? packedConversion(upper) : null;
        if (lower != null && both != null && isConversion(lower) && isConversion(upper)) {
            code.rewrite(pack, convertingBoth(both, pack.operand(0), lower, upper));
        } else if (code.readCount(high) == 1 && code.readCount(low) == 1) {
            if (lower != null && isChoice(lower) && isChoice(upper)) {
                chooseOnce(pack, lower, upper);
            } else if (upper.opcode() == V_CVT_F16_F32 && isConversion(upper) && MixedSources.areUsable(code)) {
                code.insert(new MachineInstruction(COPY, pack.operand(0), low));
                code.rewrite(
                        pack,
                        MixedSources.conversion(V_FMA_MIXHI_F16, upper, pack.operand(0), upper.operand(1), false));
            } else if (loadsHalves && upper.is(Flag.MAY_LOAD)) {
                loadInPlace(pack, low, high, upper);
            }
        }
    }

    /** Takes a store of a half. If an earlier one also stored a fresh conversion, one instruction now converts both. */
    void applyToStore(MachineInstruction store) {
        GpuOpcode ofHighHalf = HalfOpcodes.ofHighHalf(store.opcode());
        int data = store.opcode().operandIndex(Slot.DATA);
        MachineInstruction upper = ofHighHalf == null ? null : code.foldable(store.operand(data));
        GpuOpcode both = upper != null && isConversion(upper) ? packedConversion(upper) : null;
        if (ofHighHalf == null || upper == null || both == null) {
            return;
        }
        Registers low = stored;
        MachineInstruction lower = low == null ? null : code.foldable(low);
        if (low != null
                && lower != null
                && lower.opcode() == upper.opcode()
                && code.isWrittenBefore(upper.registers(1), low)) {
            code.replaceProducer(low, convertingBoth(both, low, lower, upper));
            code.setSource(store, data, low);
            store.setOpcode(ofHighHalf);
            stored = null;
        } else {
            stored = store.registers(data);
        }
    }

    private static MachineInstruction convertingBoth(
            GpuOpcode opcode, Operand result, MachineInstruction lower, MachineInstruction upper) {
        return new MachineInstruction(opcode, result, lower.operand(1), upper.operand(1))
                .set(Field.NEG, (lower.get(Field.NEG) & 1) | (upper.get(Field.NEG) & 1) << 1)
                .set(Field.ABS, (lower.get(Field.ABS) & 1) | (upper.get(Field.ABS) & 1) << 1);
    }

    private @Nullable GpuOpcode packedConversion(MachineInstruction conversion) {
        if (conversion.opcode() == V_CVT_F16_F32) {
            return V_CVT_PK_F16_F32.existsOn(target) ? V_CVT_PK_F16_F32 : null;
        }
        return conversion.opcode() == V_CVT_PK_BF16_F32 ? V_CVT_PK_BF16_F32 : null;
    }

    private static boolean isConversion(MachineInstruction conversion) {
        return MixedSources.hasOnlySigns(conversion) && Combining.isVgpr(conversion.operand(1));
    }

    private static boolean isChoice(MachineInstruction made) {
        return made.opcode() == V_CNDMASK_B32 && made.fields().isEmpty() && Combining.isPlain(made);
    }

    /** Two halves that are each replaced by a constant in the same lanes are packed first, and then replaced together. */
    private void chooseOnce(MachineInstruction pack, MachineInstruction lower, MachineInstruction upper) {
        for (int arm = 1; arm <= 2 && lower.operand(3).equals(upper.operand(3)); arm++) {
            if (code.constant(lower.operand(arm)) instanceof Bits low
                    && code.constant(upper.operand(arm)) instanceof Bits high
                    && Combining.isVgpr(lower.operand(3 - arm))
                    && Combining.isVgpr(upper.operand(3 - arm))) {
                Bits both = Bits.of((int) high.value() << Short.SIZE | (char) low.value());
                boolean fits = target.has(Feature.VOP3_LITERAL)
                        || InlineConstants.isInline(both.value(), ValueType.B32, target);
                Registers packed = code.newRegister(Bank.VGPR);
                MachineInstruction early = new MachineInstruction(
                        V_PERM_B32,
                        packed,
                        upper.operand(3 - arm),
                        lower.operand(3 - arm),
                        code.asSource(Bits.of(ByteShuffles.LOW_HALVES)));
                MachineInstruction choice =
                        new MachineInstruction(V_CNDMASK_B32, pack.operand(0), packed, packed, lower.operand(3));
                choice.setOperand(arm, fits ? both : code.in(Bank.VGPR, both));
                code.announce(early);
                code.rewrite(pack, choice);
                shuffles.accept(early);
                code.add(early);
                return;
            }
        }
    }

    /** The load stays where it is if the low half is there by then, and else moves down to the pack. */
    private void loadInPlace(MachineInstruction pack, Registers low, Registers high, MachineInstruction load) {
        GpuOpcode opcode = HalfOpcodes.ofHighHalf(load.opcode());
        boolean stays = code.producer(low) != null && code.isWrittenBefore(low, high);
        if (opcode == null || load.operandCount() != load.opcode().operandCount() || !(stays || code.canReload(high))) {
            return;
        }
        Operand[] operands = new Operand[opcode.operandCount()];
        Arrays.setAll(
                operands,
                index ->
                        index > 0 && index < load.operandCount() ? load.operand(index) : stays ? low : pack.operand(0));
        MachineInstruction merged = new MachineInstruction(opcode, operands)
                .setFields(load.fields())
                .setMemory(load.memory());
        if (stays) {
            code.rewrite(pack, new MachineInstruction(COPY, pack.operand(0), low));
            code.replaceProducer(high, merged);
        } else {
            code.insert(new MachineInstruction(COPY, pack.operand(0), low));
            code.rewrite(pack, merged);
            code.replaceProducer(high, null);
        }
    }
}
