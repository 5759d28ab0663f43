package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Surroundings;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.isa.Encoding;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuInstruction;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.amdgpu.isa.GpuOperand;
import dev.wavesmith.amdgpu.isa.Off;
import dev.wavesmith.amdgpu.isa.OperandWidths;
import dev.wavesmith.amdgpu.isa.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The images of a shader. A sample is a smooth function of the descriptors and of all that its address holds. One that
 * takes derivatives also depends on the coordinates in the other lanes of its quad, whether those are active or not, as on
 * hardware. Texels that are loaded and stored lie in memory, at a place that the descriptor and the coordinates give.
 */
final class Textures {
    private static final int CHANNELS = 4;
    private static final int QUAD = 4;
    private static final int IMAGE_DWORDS = 8;
    private static final int SAMPLER_DWORDS = 4;
    private static final int LARGEST_SIZE = 8;

    /** What precedes the coordinates. Each has a weight of its own, so that one which is zero may be left out. */
    private static final List<Flag> EXTRAS = List.of(Flag.IMAGE_OFFSET, Flag.IMAGE_BIAS, Flag.IMAGE_COMPARE);

    private final Surroundings surroundings;
    private final WaveOperands operands;
    private final GpuOpcode opcode;
    private final List<Integer> address = new ArrayList<>();
    private final List<Flag> extras;

    Textures(Surroundings surroundings, WaveOperands operands) {
        this.surroundings = surroundings;
        this.operands = operands;
        opcode = operands.opcode();
        extras = EXTRAS.stream().filter(opcode::is).toList();
        IntStream.of(operands.vgprs(Slot.ADDRESS)).forEach(address::add);
        if (!operands.target().has(Feature.IMAGE_DIMENSION)
                && opcode.is(Flag.IMAGE_COORDINATES)
                && operands.get(Field.A16) == 0) {
            // Only the descriptor says how long the address is; two coordinates there nearly always are.
            address.add(address.getLast() + 1);
        }
    }

    WaveAction action() {
        if (operands.get(Field.TFE) != 0) {
            throw Semantics.unsupported();
        }
        Addressing texel = (wave, lane, _, _) -> new OperandPlace(surroundings.global(), texel(wave, lane));
        if (opcode.is(Flag.ATOMIC)) {
            return atomic(texel);
        }
        int dwords = OperandWidths.imageData(opcode, operands.instruction().fields(), operands.target());
        if (opcode.is(Flag.MAY_STORE)) {
            return TransferSemantics.store(operands.register(Slot.DATA), SubDword.DWORD, dwords * Integer.BYTES, texel);
        }
        return wave -> {
            int[][] results = new int[wave.size()][];
            Arrays.setAll(results, lane -> (wave.exec() >>> lane & 1) == 0 ? new int[0] : read(wave, lane, dwords));
            for (int lane = 0; lane < results.length; lane++) {
                for (int dword = 0; dword < results[lane].length; dword++) {
                    wave.vector(operands.register(Slot.DST) + dword)[lane] = results[lane][dword];
                }
            }
        };
    }

    /** It is the buffer's atomic of the same name, at the texel. */
    private WaveAction atomic(Addressing texel) {
        String operation = opcode.name().substring("IMAGE_ATOMIC_".length());
        String name = "BUFFER_ATOMIC_"
                + switch (operation) {
                    case "SMIN", "SMAX" -> operation.substring(1) + "_I32";
                    case "UMIN", "UMAX" -> operation.substring(1) + "_U32";
                    case "ADD", "SUB", "INC", "DEC" -> operation + "_U32";
                    case "SWAP", "CMPSWAP", "AND", "OR", "XOR" -> operation + "_B32";
                    default -> throw Semantics.unsupported();
                };
        GpuInstruction image = operands.instruction();
        List<GpuOperand> parts = List.of(image.operand(Slot.DST), image.operand(Slot.DATA), Off.OFF, Off.OFF, Off.OFF);
        return TransferSemantics.of(
                operands.of(new GpuInstruction(GpuOpcode.valueOf(name), Encoding.PLAIN, parts, image.fields())), texel);
    }

    private int[] read(Wave wave, int lane, int dwords) {
        int mask = operands.get(Field.DMASK);
        int perDword = operands.get(Field.D16) != 0 && !operands.target().has(Feature.UNPACKED_D16) ? 2 : 1;
        int[] result = new int[dwords];
        for (int channel = 0, position = 0; channel < CHANNELS; channel++) {
            if (opcode.is(Flag.GATHERS) || (mask >> channel & 1) != 0) {
                int value = channel(wave, lane, opcode.is(Flag.GATHERS) ? channel + CHANNELS * mask : channel);
                if (operands.get(Field.D16) != 0) {
                    value = Short.toUnsignedInt(Float.floatToFloat16(Float.intBitsToFloat(value)));
                }
                result[position / perDword] |= value << (position % perDword * Short.SIZE);
                position++;
            }
        }
        return result;
    }

    private int channel(Wave wave, int lane, int channel) {
        long image = hashOf(wave, Slot.BASE, IMAGE_DWORDS);
        if (opcode == GpuOpcode.IMAGE_GET_RESINFO) {
            return 1 + Math.floorMod(surroundings.hash(image, channel), LARGEST_SIZE);
        }
        if (!opcode.is(Flag.SAMPLES)) {
            return (int) surroundings
                    .global()
                    .storage()
                    .load(texel(wave, lane) + (long) channel * Integer.BYTES, Integer.BYTES);
        }
        double angle = surroundings.number(image, hashOf(wave, Slot.SAMPLER, SAMPLER_DWORDS), channel) * Math.PI;
        for (int part = 0; part < address.size(); part++) {
            int role = part < extras.size() ? -1 - EXTRAS.indexOf(extras.get(part)) : part - extras.size();
            double value = number(wave, part, lane);
            if (takesDerivatives() && role >= 0 && role < 2) {
                int corner = lane & -QUAD;
                value += (number(wave, part, corner + 1) - number(wave, part, corner)) / 2
                        + (number(wave, part, corner + 2) - number(wave, part, corner)) / 3;
            }
            angle += surroundings.number(role, channel) * value;
        }
        return Float.floatToRawIntBits((float) (1 + Math.sin(angle)) / 2);
    }

    private boolean takesDerivatives() {
        return !opcode.name().matches(".*_(L|LZ|D|CD)(_.*)?");
    }

    /** A part of the address, which is finite even where that is not. */
    private double number(Wave wave, int part, int lane) {
        int bits = wave.vector(address.get(part))[lane];
        if (part == 0 && opcode.is(Flag.IMAGE_OFFSET)) {
            return bits;
        }
        double value = operands.get(Field.A16) != 0 ? Float.float16ToFloat((short) bits) : Float.intBitsToFloat(bits);
        return Double.isNaN(value) ? 0 : Math.atan(value);
    }

    private long texel(Wave wave, int lane) {
        long place = hashOf(wave, Slot.BASE, IMAGE_DWORDS);
        for (int part = 0; part < address.size(); part++) {
            int bits = wave.vector(address.get(part))[lane];
            place += surroundings.hash(part) * (operands.get(Field.A16) != 0 ? (short) bits : bits);
        }
        return place * CHANNELS * Integer.BYTES;
    }

    private long hashOf(Wave wave, Slot descriptor, int dwords) {
        int first = operands.register(descriptor);
        return surroundings.hash(
                IntStream.range(first, first + dwords).mapToLong(wave::scalar).toArray());
    }
}
