package dev.wavesmith.amdgpu.emulator.semantics;

import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.Slot;
import java.util.List;

/** Loads and stores of 1 to 16 bytes a lane, the same for every kind of memory. */
final class TransferSemantics {
    private TransferSemantics() {}

    static WaveAction of(WaveOperands operands, Addressing addressing) {
        List<String> words = Mnemonics.words(operands.opcode());
        if (operands.opcode().is(Flag.ATOMIC)) {
            return AtomicSemantics.of(operands, addressing);
        }
        if (words.contains("TR")) {
            return TransposedTransfers.of(operands, addressing);
        }
        if (words.contains("FORMAT") || words.contains("ADDTID") || operands.get(Field.TFE) != 0) {
            throw Semantics.unsupported();
        }
        if (words.contains("LDS") || operands.get(Field.LDS) != 0) {
            return loadIntoLocal(operands, words.getLast(), addressing);
        }
        String type = Mnemonics.typeIn(words);
        int size = Mnemonics.bitsOf(type) / Byte.SIZE;
        SubDword part =
                !words.contains("D16") ? SubDword.DWORD : words.contains("HI") ? SubDword.WORD_1 : SubDword.WORD_0;
        if (words.contains("STORE")) {
            return store(operands.register(Slot.DATA), part, size, addressing);
        }
        if (!words.contains("LOAD") || operands.register(Slot.DST) < 0) {
            throw Semantics.unsupported();
        }
        if (size >= Integer.BYTES) {
            return loadDwords(operands.register(Slot.DST), size, addressing);
        }
        int preserved = operands.target().sramEcc().mayBeOn() ? 0 : ~part.mask();
        return loadNarrow(operands.register(Slot.DST), part, preserved, size, type.startsWith("I"), addressing);
    }

    /** Each lane's data goes to its own slot of local memory, of a dword or of four, from the address in M0 on. */
    private static WaveAction loadIntoLocal(WaveOperands operands, String type, Addressing addressing) {
        int size = switch (type) {
            case "U8", "I8", "UBYTE", "SBYTE" -> 1;
            case "U16", "I16", "USHORT", "SSHORT" -> 2;
            case "B32", "DWORD" -> 4;
            case "B96", "DWORDX3" -> 12;
            case "B128", "DWORDX4" -> 16;
            default -> throw Semantics.unsupported();
        };
        int piece = Math.min(size, Integer.BYTES);
        int stride = size > Integer.BYTES ? 4 * Integer.BYTES : Integer.BYTES;
        boolean signed = type.startsWith("I") || type.startsWith("S");
        int constant = operands.get(Field.OFFSET);
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                OperandPlace from = addressing.locate(wave, lane, size, false).checkLoad(size);
                OperandPlace to = new OperandPlace(
                                wave.local(), wave.scalar(WaveRegisters.M0) + constant + (long) lane * stride)
                        .checkStore(Math.max(size, Integer.BYTES));
                wave.localTransfers().begin(wave.transferProgress(), to.address(), Math.max(size, Integer.BYTES));
                for (int offset = 0; offset < size; offset += piece) {
                    to.store(offset, Integer.BYTES, (int)
                            BitFields.extract(from.load(offset, piece), 0, (long) Byte.SIZE * piece, signed));
                }
            }
        };
    }

    static WaveAction loadDwords(int vgpr, int size, Addressing addressing) {
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                load(wave, lane, addressing.locate(wave, lane, size, false), size, vgpr);
            }
        };
    }

    /** Fills consecutive registers of one lane. */
    static void load(Wave wave, int lane, OperandPlace place, int size, int vgpr) {
        place.checkLoad(size);
        for (int offset = 0; offset < size; offset += Integer.BYTES) {
            wave.vector(vgpr + offset / Integer.BYTES)[lane] = place.load(offset, Integer.BYTES);
        }
    }

    private static WaveAction loadNarrow(
            int vgpr, SubDword part, int preserved, int size, boolean signed, Addressing addressing) {
        SubDword loaded = size == 1 ? SubDword.BYTE_0 : SubDword.WORD_0;
        return wave -> {
            int[] register = wave.vector(vgpr);
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                int bits = addressing
                        .locate(wave, lane, size, false)
                        .checkLoad(size)
                        .load(0, size);
                register[lane] = (register[lane] & preserved) | part.place(loaded.extract(bits, signed), false);
            }
        };
    }

    static WaveAction store(int vgpr, SubDword part, int size, Addressing addressing) {
        return wave -> {
            for (long lanes = wave.exec(); lanes != 0; lanes &= lanes - 1) {
                int lane = Long.numberOfTrailingZeros(lanes);
                OperandPlace place = addressing.locate(wave, lane, size, true).checkStore(size);
                for (int offset = 0; offset < size; offset += Integer.BYTES) {
                    int dword = wave.vector(vgpr + offset / Integer.BYTES)[lane];
                    place.store(offset, Math.min(size, Integer.BYTES), part.extract(dword, false));
                }
            }
        };
    }
}
